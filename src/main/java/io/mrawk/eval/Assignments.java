package io.mrawk.eval;

import io.mrawk.runtime.Tag;
import io.mrawk.syntax.Operator;

/** Assignment in its forms. As in gawk, the right side runs before the target's subscripts. */
final class Assignments {
  private Assignments() {}

  record OfNumber(Place target, Expr source) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      double number = source.number(frame);
      target.store(frame, Tag.NUMBER, number);
      return number;
    }
  }

  record OfAny(Place target, Expr source) implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      Object value = source.value(frame);
      double number = frame.number;
      target.store(frame, value, number);
      frame.number = number;
      return value;
    }
  }

  record Compound(Operator operator, Place target, Expr operand) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return target.update(frame, operator, operand.number(frame), false);
    }
  }

  record Increment(Place target, double amount, boolean returnsOld) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return target.update(frame, Operator.ADD, amount, returnsOld);
    }
  }
}
