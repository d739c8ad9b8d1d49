package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.Fault;
import org.jspecify.annotations.Nullable;

/** {@code and}, {@code or}, {@code xor} and the shifts; {@code compl} has no right operand. */
public record BitOperation(Builtin function, Expr left, @Nullable Expr right)
    implements NumericExpr {
  static final int EXACT_BITS = 53;

  @Override
  public double number(RunState state) {
    long bits = unsigned(left.number(state));
    return toNumber(right == null ? ~bits : combine(bits, unsigned(right.number(state))));
  }

  long combine(long bits, long other) {
    if (function == Builtin.AND) {
      return bits & other;
    }
    if (function == Builtin.OR) {
      return bits | other;
    }
    if (function == Builtin.XOR) {
      return bits ^ other;
    }
    // As in gawk, the processor takes the count modulo 64.
    return function == Builtin.LSHIFT ? bits << other : bits >>> other;
  }

  long unsigned(double number) {
    if (number < 0) {
      throw new Fault(function.word() + " cannot take a negative number");
    }
    return number < 0x1p63 ? (long) number : (long) (number - 0x1p63) | Long.MIN_VALUE;
  }

  /** Drops high bits, not low ones, until a double can hold the rest exactly. */
  static double toNumber(long bits) {
    if (bits >>> EXACT_BITS == 0) {
      return (double) bits;
    }
    int zeros = Math.min(Long.numberOfTrailingZeros(bits), Long.SIZE - EXACT_BITS);
    return Math.scalb((double) (bits >>> zeros & ((1L << EXACT_BITS) - 1)), zeros);
  }
}
