package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Concatenation;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Tree;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A comparison of this record's key with the one kept from the record before: {@code $1 != prev}.
 */
record KeyTest(Comparison comparison, Expression key, Expression.Variable previous) {
  static List<KeyTest> in(Expression condition, Subject subject) {
    return Nodes.in(condition).of(Comparison.class).stream()
        .flatMap(comparison -> of(comparison, subject).stream())
        .toList();
  }

  static Optional<KeyTest> of(Comparison test, Subject subject) {
    if (test.relation() != Relation.EQUAL && test.relation() != Relation.NOT_EQUAL) {
      return Optional.empty();
    }
    return of(test, test.left(), test.right(), subject)
        .or(() -> of(test, test.right(), test.left(), subject));
  }

  private static Optional<KeyTest> of(
      Comparison test, Expression key, Expression other, Subject subject) {
    if (!(core(other) instanceof Expression.Variable previous) || !comesFromRecord(key, subject)) {
      return Optional.empty();
    }
    String text = core(key).span().text();
    return subject.variables.of(previous).uses.stream()
        .limit(Origins.MOST_STEPS)
        .filter(use -> use.action() == Use.Action.ASSIGN)
        .filter(use -> core(Objects.requireNonNull(use.value())).span().text().equals(text))
        .findFirst()
        .map(use -> new KeyTest(test, key, previous));
  }

  private static boolean comesFromRecord(Expression key, Subject subject) {
    return Origins.of(core(key), subject.variables).stream()
        .anyMatch(origin -> !Nodes.in(origin).of(Field.class).isEmpty());
  }

  /** The expression without the parentheses or the empty string that may be around it. */
  static Expression core(Expression expression) {
    if (Tree.bare(expression) instanceof Concatenation joined) {
      List<Expression> parts =
          joined.parts().stream()
              .filter(part -> !(part instanceof StringLiteral text && text.value().isEmpty()))
              .toList();
      return parts.size() == 1 ? core(parts.get(0)) : joined;
    }
    return Tree.bare(expression);
  }
}
