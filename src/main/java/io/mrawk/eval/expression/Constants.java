package io.mrawk.eval.expression;

import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.jvm.Words;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** Literals. */
public final class Constants {
  private Constants() {}

  public static boolean isConstant(Node node) {
    return node instanceof Numeric || node instanceof Text || node instanceof Word;
  }

  /** The value of a string literal; null for any other expression. */
  public static @Nullable Str textOf(Expr expression) {
    if (expression instanceof Word word) {
      return word.constant();
    }
    return expression instanceof Text text ? text.constant() : null;
  }

  /** The text of a literal that no format can change; null for any other expression. */
  public static @Nullable Str fixedTextOf(Expr expression) {
    return expression instanceof Numeric number ? number.digits() : textOf(expression);
  }

  /** A number, with its text if no format can change that. */
  public record Numeric(double constant, @Nullable Str digits) implements NumericExpr {
    public static Expr of(double constant) {
      return new Numeric(
          constant,
          IntegerKey.isInteger(constant)
              ? Values.text(Tag.NUMBER, constant, NumberFormat.DEFAULT, new ByteBuilder())
              : null);
    }

    @Override
    public double number(RunState state) {
      return constant;
    }

    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      if (digits == null) {
        format.append(out, constant);
      } else {
        out.append(digits);
      }
    }
  }

  /** A string. */
  public record Text(Str constant) implements TextExpr {
    public static Expr of(Str text) {
      Str constant = text.copy();
      return constant.length() <= Long.BYTES
          ? new Word(constant, Words.get(constant.bytes, 0), constant.length())
          : new Text(constant);
    }

    @Override
    public Str text(RunState state) {
      return constant;
    }
  }

  /** A string short enough to be appended with one store. */
  record Word(Str constant, long word, int length) implements TextExpr {
    @Override
    public Str text(RunState state) {
      return constant;
    }

    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      out.appendWord(word, length);
    }
  }

  /**
   * A whole number that a double would round. It keeps its digits, as input does, for a comparison.
   */
  public record LongNumber(InputStr digits) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      return digits;
    }
  }

  /** A regex as a value. */
  public record TypedRegex(RegexStr constant, Pattern pattern) implements TextExpr {
    @Override
    public Str text(RunState state) {
      return constant;
    }
  }
}
