package io.mrawk.eval;

import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import io.mrawk.syntax.Operator;
import org.jspecify.annotations.Nullable;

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

  /** mawk's order, in which the element exists before the right side runs. */
  record TargetFirst(@Nullable Operator operator, Place target, Expr source)
      implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      Place place = target.pinned(frame);
      if (operator != null) {
        return frame.numeric(place.update(frame, operator, source.number(frame), false));
      }
      Value value = frame.box(source.value(frame));
      place.store(frame, value.content(), value.number());
      return frame.unbox(value);
    }
  }

  record Increment(Place target, double amount, boolean returnsOld) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return target.update(frame, Operator.ADD, amount, returnsOld);
    }
  }
}
