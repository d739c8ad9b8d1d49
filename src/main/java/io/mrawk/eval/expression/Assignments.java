package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** Assignment in its forms. As in gawk, the right side runs before the target's subscripts. */
public final class Assignments {
  private Assignments() {}

  /** From a source that is always a number. */
  public record OfNumber(Place target, Expr source) implements NumericExpr {
    @Override
    public double number(RunState state) {
      double number = source.number(state);
      target.store(state, Tag.NUMBER, number);
      return number;
    }
  }

  /** From any source. */
  public record OfAny(Place target, Expr source) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      Object value = source.value(state);
      double number = state.number;
      target.store(state, value, number);
      state.number = number;
      return value;
    }
  }

  /** {@code target += operand} and its kin. */
  public record Compound(Operator operator, Place target, Expr operand) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return target.update(state, operator, operand.number(state), false);
    }
  }

  /** mawk's order, in which the element exists before the right side runs. */
  public record TargetFirst(@Nullable Operator operator, Place target, Expr source)
      implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      Place place = target.pinned(state);
      if (operator != null) {
        return state.numeric(place.update(state, operator, source.number(state), false));
      }
      Value value = state.box(source.value(state));
      place.store(state, value.content(), value.number());
      return state.unbox(value);
    }
  }

  /** {@code ++} or {@code --}. */
  public record Increment(Place target, double amount, boolean returnsOld) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return target.update(state, Operator.ADD, amount, returnsOld);
    }
  }
}
