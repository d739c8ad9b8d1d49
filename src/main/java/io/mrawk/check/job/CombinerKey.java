package io.mrawk.check.job;

import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.SyntaxNode;
import java.util.List;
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
    boolean keyIsField = texts.globalIs("FS", " ", "\t");
    for (PrintedLine line : PrintedLine.printedBy(subject)) {
      if (keyIsField
          && Stream.of(separator, read)
              .allMatch(each -> isRewritten(line.text().split(each), each))) {
        reportChange(line.print());
      }
    }
    boolean losesTabs = read.equals("\t") && !separator.equals(" ");
    find(Expression.class)
        .filter(CombinerKey::assignsKey)
        .findFirst()
        .or(() -> PrintedLine.respacedBy(subject).filter(unused -> losesTabs))
        .ifPresent(this::reportChange);
  }

  private static boolean assignsKey(Expression change) {
    Expression target = change.assigned();
    return target != null
        && target.fieldNumber() == 1
        && (change instanceof Expression.Assignment set
            ? CodeForms.core(set.value()).fieldNumber() != 1
            : change instanceof Expression.BuiltinCall);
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
            .flatMap(this::origins)
            .allMatch(origin -> origin.isCallOf(Builtin.SPLIT));
  }

  private boolean changes(Expression key, int field) {
    List<Integer> fields = subject.fieldsBehind(key);
    if (!fields.isEmpty() && !fields.contains(0) && !fields.contains(field)) {
      return true;
    }
    List<Expression> origins = origins(key).map(CodeForms::core).toList();
    // Elements are not told apart, so an array must hold nothing but changed values.
    return key instanceof Expression.Element
        ? !origins.isEmpty()
            && origins.stream().allMatch(each -> each instanceof Increment || rewrites(each))
        : origins.stream()
            .filter(each -> !(each instanceof Expression.Arithmetic && fields.contains(field)))
            .anyMatch(this::rewrites);
  }

  /** Cutting the key out of a whole line or a joined subscript does not change it. */
  private boolean rewrites(Expression origin) {
    if (!(origin instanceof Expression.BuiltinCall call)) {
      return origin instanceof Expression.Arithmetic && origin.has(Expression.Field.class);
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
    List<Integer> fields = subject.fieldsBehind(text);
    return fields.size() == 1 && !fields.contains(0);
  }

  private void reportChange(SyntaxNode change) {
    String message =
        "the combiner changes the key, but its output is not partitioned or sorted again";
    warn(change, CODE, message, "print the key as it came, then a tab; change keys in the mapper");
  }
}
