package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A reducer that prints each group when the next one starts, and has no END to print the last. */
final class LastGroup implements ScriptRule {
  private static final String CODE = "AWK3008";

  /** A reducer groups by few keys, and each test is followed through the rest of the script. */
  private static final int MOST_TESTS = 20;

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    if (!(subject.plays(Role.REDUCER) || subject.plays(Role.COMBINER)) || printsAtEnd(subject)) {
      return;
    }
    int tests = 0;
    for (Guard guard : Guard.ofMainRules(subject)) {
      for (KeyTest test : KeyTest.in(guard.condition(), subject)) {
        boolean onChange = test.comparison().relation() == Relation.NOT_EQUAL;
        if (++tests <= MOST_TESTS
            && printsOldGroup(
                onChange ? List.of(guard.body()) : guard.otherwise(), test, subject)) {
          report.accept(
              Problem.warning(
                  test.comparison().span(),
                  CODE,
                  "each group is printed when the next one starts, so the last is never printed",
                  "print it in an END rule too, as in 'END { if (NR) print ... }'"));
          return;
        }
      }
    }
  }

  private static boolean printsAtEnd(Subject subject) {
    return Stream.of(Rule.Kind.END, Rule.Kind.ENDFILE)
        .flatMap(kind -> subject.rules(kind).stream())
        .anyMatch(
            rule -> rule.action() != null && !subject.outputThroughCalls(rule.action()).isEmpty());
  }

  /** Whether output that does not use the current record comes before the new key is kept. */
  private static boolean printsOldGroup(List<Statement> bodies, KeyTest test, Subject subject) {
    Variable previous = subject.variables.of(test.previous());
    return bodies.stream()
        .flatMap(
            body ->
                body instanceof Statement.Block block
                    ? block.statements().stream()
                    : Stream.of(body))
        .takeWhile(statement -> !assigns(statement, previous, subject))
        .flatMap(statement -> subject.outputThroughCalls(statement).stream())
        .map(Nodes::in)
        .anyMatch(print -> print.of(Field.class).isEmpty() && mentionsState(print, test, subject));
  }

  private static boolean assigns(Statement statement, Variable previous, Subject subject) {
    return statement instanceof Statement.Evaluate each
        && each.expression() instanceof Assignment assignment
        && assignment.target() instanceof Expression.Variable target
        && subject.variables.of(target).equals(previous);
  }

  private static boolean mentionsState(Nodes print, KeyTest test, Subject subject) {
    List<Expression.Variable> mentions = print.of(Expression.Variable.class);
    String key = KeyTest.core(test.key()).span().text();
    return mentions.stream().noneMatch(mention -> mention.span().text().equals(key))
        && mentions.stream()
            .anyMatch(
                mention ->
                    !subject.variables.of(mention).isSpecial()
                        && subject.texts.constant(mention).isEmpty());
  }
}
