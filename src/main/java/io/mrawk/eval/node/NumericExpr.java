package io.mrawk.eval.node;

import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** An expression that always gives a number. */
public interface NumericExpr extends Expr {
  @Override
  default Str text(RunState state) {
    return state.textOf(Tag.NUMBER, number(state));
  }

  @Override
  default boolean test(RunState state) {
    return number(state) != 0;
  }

  @Override
  default Object value(RunState state) {
    state.number = number(state);
    return Tag.NUMBER;
  }

  @Override
  default void append(RunState state, ByteBuilder out, NumberFormat format) {
    format.append(out, number(state));
  }
}
