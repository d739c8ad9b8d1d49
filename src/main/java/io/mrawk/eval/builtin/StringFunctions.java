package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.AppendingExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Language;
import io.mrawk.text.LetterCase;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** The built-in functions that measure, cut and recase strings. */
public final class StringFunctions {
  private static final int FIRST_LOWERED = 128;

  private StringFunctions() {}

  /** {@code length} of a scalar. */
  public record Length(Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return state.nodes.characters.length(operand.text(state));
    }
  }

  /** {@code length} of something that may be an array. */
  public record Size(Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Object value = operand.argument(state);
      if (value instanceof Str text) {
        return state.nodes.characters.length(text);
      }
      double number = state.number;
      return Reference.resolve(state, value) instanceof AwkArray array
          ? array.size()
          : state.nodes.characters.length(state.textOf(value, number));
    }
  }

  /**
   * As in gawk, both numbers are truncated, and a start before 1 means 1. mawk also lengthens the
   * result by as much as the start is below 0.
   */
  public record Substring(Expr subject, Expr start, @Nullable Expr count) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Str text = subject.text(state);
      int first = (int) start.number(state);
      long length = count == null ? Integer.MAX_VALUE : (int) count.number(state);
      if (first < 0 && state.language == Language.MAWK) {
        length = Math.min(length - first, Integer.MAX_VALUE);
      }
      return state.nodes.characters.substring(
          text, Math.max(first, 1) - 1, (int) Math.max(length, 0));
    }
  }

  /** {@code index}, which follows IGNORECASE. */
  public record Index(Expr subject, Expr wanted) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = subject.text(state);
      Str part = wanted.text(state);
      if (part instanceof RegexStr) {
        throw new Fault("index looks for a string, not a regex; use match");
      }
      return state.settings.ignoresCase()
          ? positionInAnyCase(state, text, part)
          : position(state, text, part);
    }
  }

  static int position(RunState state, Str text, Str part) {
    int found = Bytes.indexOf(text.bytes, text.start, text.end, part);
    return found < 0 ? 0 : state.nodes.characters.count(text, found) + 1;
  }

  /** Lowers ever more of the text, so that an early match costs no more in a long string. */
  static int positionInAnyCase(RunState state, Str text, Str part) {
    // A character has at most four bytes, so such a part has more characters than the text.
    if (part.length() / 4 > text.length()) {
      return 0;
    }
    Str lowerPart = LetterCase.lower(part, state.nodes.utf8);
    for (long length = FIRST_LOWERED; ; length *= 4) {
      Str start =
          length >= text.length() ? text : state.nodes.characters.substring(text, 0, (int) length);
      int found = position(state, LetterCase.lower(start, state.nodes.utf8), lowerPart);
      if (found > 0 || start.length() == text.length()) {
        return found;
      }
    }
  }

  /** {@code toupper} or {@code tolower}. */
  public record Recase(boolean upper, Expr operand) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      int mark = out.length();
      operand.append(state, out, state.settings.conversionFormat);
      LetterCase.convert(out, mark, upper, state.nodes.utf8);
    }
  }
}
