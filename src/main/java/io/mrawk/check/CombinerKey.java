package io.mrawk.check;

import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Arithmetic;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A combiner whose output has other keys than its input, which Hadoop does not sort again. */
final class CombinerKey implements ScriptRule {
  private static final String CODE = "AWK3010";
  private static final Set<Builtin> REWRITES =
      Set.of(
          Builtin.TOLOWER,
          Builtin.TOUPPER,
          Builtin.SUBSTR,
          Builtin.GENSUB,
          Builtin.SUB,
          Builtin.GSUB,
          Builtin.INT);

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    if (!subject.plays(Role.COMBINER)) {
      return;
    }
    String separator = subject.job == null ? "\t" : subject.job.combinerSeparator();
    // With another FS, a key is rightly put together again from its pieces.
    boolean keyIsField = subject.texts.global("FS").filter(Set.of(" ", "\t")::contains).isPresent();
    for (Line line : Line.printedBy(subject)) {
      if (keyIsField && isRewritten(line.text(), separator, subject)) {
        report.accept(problem(line.print().span()));
      }
    }
    for (Assignment assignment : subject.nodes.of(Assignment.class)) {
      if (fieldNumber(assignment.target()) == 1
          && fieldNumber(KeyTest.core(assignment.value())) != 1) {
        report.accept(problem(assignment.span()));
      }
    }
  }

  private static boolean isRewritten(Template line, String separator, Subject subject) {
    List<Template> fields = line.split(separator);
    Template key = fields.get(0);
    if (key.holes().isEmpty()) {
      // A job with a single key is sound, and its combiner may as well spell that key out.
      return false;
    }
    boolean swallowsValue =
        fields.size() == 1
            && key.holes().size() > 1
            && !Separated.mayHide(subject, key, separator, false);
    return swallowsValue
        || (fields.size() > 1 && !key.literal().isBlank())
        || changes(key.holes().get(0), subject);
  }

  private static boolean changes(Expression key, Subject subject) {
    return Origins.of(key, subject.variables).stream()
        .map(KeyTest::core)
        .anyMatch(
            origin ->
                fieldNumber(origin) > 1
                    || origin instanceof Arithmetic
                    || (origin instanceof BuiltinCall call
                        && REWRITES.contains(call.function())
                        && !cutsRecord(call)));
  }

  /** Taking the key out of the whole line with substr does not change it. */
  private static boolean cutsRecord(BuiltinCall call) {
    return call.function() == Builtin.SUBSTR
        && !call.arguments().isEmpty()
        && fieldNumber(call.arguments().get(0)) == 0;
  }

  /** Gives -1 for anything but a field with a constant number. */
  private static double fieldNumber(Expression expression) {
    return expression instanceof Field field && field.index() instanceof NumberLiteral index
        ? index.value()
        : -1;
  }

  private static Problem problem(Span span) {
    return Problem.warning(
        span,
        CODE,
        "the combiner changes the key, but its output is not partitioned or sorted again",
        "print the key as it came, then a tab; change keys in the mapper");
  }
}
