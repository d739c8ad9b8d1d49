package io.mrawk.check;

import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.function.Consumer;

/** A reducer that compares keys as numbers whenever both look like one. */
final class NumericKeys implements ScriptRule {
  static final String CODE = "AWK3009";

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    if (!subject.plays(Role.REDUCER) && !subject.plays(Role.COMBINER)) {
      return;
    }
    for (Comparison comparison : subject.nodes.of(Comparison.class)) {
      KeyTest.of(comparison, subject)
          .filter(
              test ->
                  mayBeNumber(comparison.left(), subject)
                      && mayBeNumber(comparison.right(), subject))
          .map(NumericKeys::problem)
          .ifPresent(report);
    }
  }

  /** Whether every key that a mapper prints holds a letter that no number has. */
  static boolean areRuledOutBy(Subject mapper, Job job) {
    List<Line> lines = Line.printedBy(mapper);
    return job.keyFields() == 1
        && !lines.isEmpty()
        && lines.size() >= mapper.output(mapper.nodes).size()
        && lines.stream()
            .map(line -> line.text().split(job.mapSeparator()).get(0).literal())
            .allMatch(
                key -> key.chars().anyMatch(c -> Character.isLetter(c) && c != 'e' && c != 'E'));
  }

  /** Only text straight from the input is compared as a number when it looks like one. */
  private static boolean mayBeNumber(Expression side, Subject subject) {
    return Origins.of(side, subject.variables).stream()
        .anyMatch(
            origin ->
                origin instanceof Field
                    || (origin instanceof BuiltinCall call && call.function() == Builtin.SPLIT));
  }

  private static Problem problem(KeyTest test) {
    Span key = test.key().span();
    String repair = key.text() + " \"\"";
    return Problem.warning(
            test.comparison().span(),
            CODE,
            "keys that look like numbers are compared as numbers here, which merges 1e3 with 1000, and long ids",
            "compare them as text: write " + repair)
        .withFix(key, repair);
  }
}
