package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.RegexStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Language;
import io.mrawk.text.LetterCase;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** The built-in functions that measure, cut and recase strings. */
final class StringFunctions {
  private StringFunctions() {}

  record Length(Expr operand) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return frame.characters.length(operand.text(frame));
    }
  }

  /** {@code length} of something that may be an array. */
  record Size(Expr operand) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Object value = operand.argument(frame);
      if (value instanceof Str text) {
        return frame.characters.length(text);
      }
      double number = frame.number;
      return Reference.resolve(frame, value) instanceof AwkArray array
          ? array.size()
          : frame.characters.length(frame.textOf(value, number));
    }
  }

  /**
   * As in gawk, both numbers are truncated, and a start before 1 means 1. mawk also lengthens the
   * result by as much as the start is below 0.
   */
  record Substring(Expr subject, Expr start, @Nullable Expr count) implements TextExpr {
    @Override
    public Str text(Frame frame) {
      Str text = subject.text(frame);
      int first = (int) start.number(frame);
      long length = count == null ? Integer.MAX_VALUE : (int) count.number(frame);
      if (first < 0 && frame.language == Language.MAWK) {
        length = Math.min(length - first, Integer.MAX_VALUE);
      }
      return frame.characters.substring(text, Math.max(first, 1) - 1, (int) Math.max(length, 0));
    }
  }

  record Index(Expr subject, Expr wanted) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str text = subject.text(frame);
      Str part = wanted.text(frame);
      if (part instanceof RegexStr) {
        throw new Fault("index looks for a string, not a regex; use match");
      }
      if (frame.settings.ignoresCase()) {
        text = LetterCase.lower(text, frame.utf8);
        part = LetterCase.lower(part, frame.utf8);
      }
      int found = Bytes.indexOf(text.bytes, text.start, text.end, part);
      return found < 0 ? 0 : frame.characters.count(text, found) + 1;
    }
  }

  record Recase(boolean upper, Expr operand) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      int mark = out.length();
      operand.append(frame, out, frame.settings.conversionFormat);
      LetterCase.convert(out, mark, upper, frame.utf8);
    }
  }
}
