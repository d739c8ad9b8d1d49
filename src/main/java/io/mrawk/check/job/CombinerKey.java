package io.mrawk.check.job;

import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Arithmetic;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A combiner whose output has other keys than its input, which Hadoop does not sort again. */
public final class CombinerKey extends ScriptRule {
  private static final String CODE = "AWK3010";

  @Override
  protected void check() {
    if (!subject.plays(Phase.COMBINE)) {
      return;
    }
    String separator = subject.keys.separator();
    String read = subject.keys.combinerInput();
    // With another FS, a key is rightly put together again from its pieces.
    boolean keyIsField = subject.texts.globalIs("FS", " ", "\t");
    for (PrintedLine line : PrintedLine.printedBy(subject)) {
      if (keyIsField
          && Stream.of(separator, read)
              .allMatch(each -> isRewritten(line.text().split(each), each))) {
        reportChange(line.print().span());
      }
    }
    Stream<Assignment> assignments =
        subject.nodes.stream(Assignment.class)
            .filter(each -> each.target().fieldNumber() == 1)
            .filter(each -> ExpressionForms.core(each.value()).fieldNumber() != 1);
    Stream<BuiltinCall> edits =
        subject.nodes.stream(BuiltinCall.class)
            .filter(call -> call.target() != null && call.target().fieldNumber() == 1);
    Stream.<Expression>concat(assignments, edits)
        .findFirst()
        .or(
            () ->
                PrintedLine.respacedBy(subject)
                    .filter(unused -> read.equals("\t") && !separator.equals(" ")))
        .ifPresent(change -> reportChange(change.span()));
  }

  private boolean isRewritten(List<TextTemplate> fields, String separator) {
    for (int i = 0; i < Math.min(subject.keys.fields(), fields.size()); i++) {
      TextTemplate key = fields.get(i);
      if (key.holes().isEmpty() || isRejoined(key)) {
        // A job with a single key is sound, and its combiner may as well spell that key out.
        return false;
      }
      boolean mayHoldMore = HiddenSeparators.mayHide(subject, key, separator, false);
      boolean padded =
          fields.size() == 1 ? key.holes().size() > 1 && !mayHoldMore : !key.literal().isBlank();
      if (padded || changes(key.holes().get(0), i + 1)) {
        return true;
      }
      if (mayHoldMore) {
        return false;
      }
    }
    return false;
  }

  private boolean isRejoined(TextTemplate key) {
    return key.holes().size() > 1
        && !key.literal().isBlank()
        && key.holes().stream()
            .flatMap(hole -> ValueOrigins.of(hole, subject).stream())
            .allMatch(origin -> origin.isCallOf(Builtin.SPLIT));
  }

  private boolean changes(Expression key, int field) {
    Set<Integer> fields = ValueOrigins.fields(key, subject);
    if (!fields.isEmpty() && !fields.contains(0) && !fields.contains(field)) {
      return true;
    }
    List<Expression> origins =
        ValueOrigins.of(key, subject).stream().map(ExpressionForms::core).toList();
    // Elements are not told apart, so an array must hold nothing but changed values.
    return key instanceof Element
        ? !origins.isEmpty()
            && origins.stream().allMatch(origin -> origin instanceof Increment || rewrites(origin))
        : origins.stream()
            .anyMatch(
                origin ->
                    rewrites(origin) && !(origin instanceof Arithmetic && fields.contains(field)));
  }

  /** Cutting the key out of a whole line or a joined subscript does not change it. */
  private boolean rewrites(Expression origin) {
    if (!(origin instanceof BuiltinCall call)) {
      return origin instanceof Arithmetic && !SyntaxNodes.in(origin).of(Field.class).isEmpty();
    }
    List<Expression> arguments = call.arguments();
    return switch (call.function()) {
      case TOLOWER, TOUPPER, INT -> true;
      case SUBSTR, SPLIT -> !arguments.isEmpty() && isOneField(arguments.get(0));
      case SUB, GSUB, GENSUB ->
          arguments.size() > 2 && isOneField(arguments.get(arguments.size() - 1));
      default -> false;
    };
  }

  private boolean isOneField(Expression text) {
    Set<Integer> fields = ValueOrigins.fields(text, subject);
    return fields.size() == 1 && !fields.contains(0);
  }

  private void reportChange(Span span) {
    warn(
        span,
        CODE,
        "the combiner changes the key, but its output is not partitioned or sorted again",
        "print the key as it came, then a tab; change keys in the mapper");
  }
}
