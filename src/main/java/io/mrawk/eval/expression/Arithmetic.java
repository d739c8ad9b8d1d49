package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Operations on numbers. */
public final class Arithmetic {
  /** Whole numbers below this are exact. */
  private static final double EXACT_BOUND = 0x1p53;

  private Arithmetic() {}

  /** A chain of tests, since the JIT folds those for a constant operator and not an enum switch. */
  public static double apply(Operator operator, double left, double right, Language language) {
    if (operator == Operator.ADD) {
      return left + right;
    }
    if (operator == Operator.SUBTRACT) {
      return left - right;
    }
    if (operator == Operator.MULTIPLY) {
      return left * right;
    }
    if (operator == Operator.POWER) {
      return language == Language.MAWK ? roundedPower(left, right) : power(left, right);
    }
    if (right == 0 && language != Language.MAWK) {
      throw new Fault("division by zero");
    }
    return operator == Operator.DIVIDE ? left / right : remainder(left, right);
  }

  /** The sign follows the dividend, as with C's fmod, which is far slower than a long division. */
  private static double remainder(double dividend, double divisor) {
    long wholeDividend = (long) dividend;
    long wholeDivisor = (long) divisor;
    return wholeDividend == dividend
            && wholeDivisor == divisor
            && wholeDivisor != 0
            && dividend > 0
            && dividend < 0x1p63
        ? (double) (wholeDividend % wholeDivisor)
        : dividend % divisor;
  }

  /** Whole powers go by repeated squaring, which is how gawk rounds them. */
  private static double power(double base, double exponent) {
    long whole = (long) exponent;
    if (whole != exponent || Math.abs(exponent) >= EXACT_BOUND) {
      return base == 1 ? 1 : Math.pow(base, exponent);
    }
    double product = 1;
    double square = base;
    for (long left = Math.abs(whole); left > 0; left >>= 1) {
      product = (left & 1) == 0 ? product : product * square;
      square *= square;
    }
    return whole < 0 ? 1 / product : product;
  }

  /** C's pow rounds once, and so does squaring while it stays exact. */
  private static double roundedPower(double base, double exponent) {
    boolean exact = (long) base == base && power(Math.abs(base), Math.abs(exponent)) < EXACT_BOUND;
    return exact ? power(base, exponent) : Math.pow(base, exponent);
  }

  /** The functions of one number. */
  public static double apply(Builtin function, double operand) {
    if (function == Builtin.INT) {
      return operand < 0 ? Math.ceil(operand) : Math.floor(operand);
    }
    if (function == Builtin.SQRT) {
      return Math.sqrt(operand);
    }
    if (function == Builtin.EXP) {
      return Math.exp(operand);
    }
    if (function == Builtin.LOG) {
      return Math.log(operand);
    }
    return function == Builtin.SIN ? Math.sin(operand) : Math.cos(operand);
  }

  /** {@code left + right} and its kin. */
  public record Binary(Operator operator, Expr left, Expr right) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return apply(operator, left.number(state), right.number(state), state.language);
    }
  }

  /** Unary minus or plus. */
  public record Sign(boolean negative, Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      double number = operand.number(state);
      return negative ? -number : number;
    }
  }

  /** A function of one number, such as {@code sqrt}. */
  public record Unary(Builtin function, Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return apply(function, operand.number(state));
    }
  }

  /** {@code atan2}. */
  public record ArcTangent(Expr y, Expr x) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return Math.atan2(y.number(state), x.number(state));
    }
  }

  /** {@code rand}. */
  public record Rand() implements NumericExpr {
    @Override
    public double number(RunState state) {
      return state.nodes.random.next();
    }
  }

  /** {@code srand}. */
  public record Seed(Expr seed) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return (double) state.nodes.random.seed((long) seed.number(state));
    }
  }

  /** {@code strtonum}. */
  public record ParseWithRadix(Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Object value = operand.value(state);
      return value instanceof Str text && !Values.isNumeric(text, state.language)
          ? Numbers.parseWithRadix(text.bytes, text.start, text.end)
          : Values.number(value, state.number, state.language);
    }
  }
}
