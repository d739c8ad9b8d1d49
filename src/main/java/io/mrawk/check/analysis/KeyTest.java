package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A comparison of this record's key with the one kept from the record before: {@code $1 != prev}.
 */
public record KeyTest(Comparison comparison, Expression key, Expression.Variable previous) {

  public static Optional<KeyTest> of(Comparison test, CheckedScript subject) {
    if (test.relation() != Relation.EQUAL && test.relation() != Relation.NOT_EQUAL) {
      return Optional.empty();
    }
    List<KeyTest> readings = new ArrayList<>();
    if (CodeForms.core(test.right()) instanceof Expression.Variable right) {
      readings.add(new KeyTest(test, test.left(), right));
    }
    if (CodeForms.core(test.left()) instanceof Expression.Variable left) {
      readings.add(new KeyTest(test, test.right(), left));
    }
    readings.removeIf(each -> !comesFromRecord(each.key, subject));
    return readings.stream()
        .filter(each -> each.keepsKeyItself(subject))
        .findFirst()
        .or(() -> readings.stream().filter(each -> each.keepsSameField(subject)).findFirst());
  }

  private Stream<VariableUse> assignments(CheckedScript subject) {
    return subject.variables.of(previous).uses.stream()
        .limit(CheckedScript.MOST_STEPS)
        .filter(use -> use.action() == VariableUse.Action.ASSIGN);
  }

  private boolean keepsKeyItself(CheckedScript subject) {
    return assignments(subject)
        .anyMatch(use -> text(Objects.requireNonNull(use.value())).equals(text(key)));
  }

  /** As in {@code key = $1; if (key != previous) previous = $1}. */
  private boolean keepsSameField(CheckedScript subject) {
    List<String> sources = subject.origins(key).map(KeyTest::text).toList();
    return assignments(subject).anyMatch(use -> subject.comesAfter(use, comparison.span()))
        && subject
            .origins(previous)
            .anyMatch(origin -> origin.has(Field.class) && sources.contains(text(origin)));
  }

  private static String text(Expression expression) {
    return CodeForms.core(expression).text();
  }

  private static boolean comesFromRecord(Expression key, CheckedScript subject) {
    return subject
        .origins(CodeForms.core(key))
        .anyMatch(origin -> origin.has(Field.class) || CodeForms.isInput(origin));
  }
}
