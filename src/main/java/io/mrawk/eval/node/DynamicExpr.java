package io.mrawk.eval.node;

import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** An expression whose type is known only when it runs. */
public interface DynamicExpr extends Expr {
  @Override
  default double number(RunState state) {
    Object value = value(state);
    return Values.number(value, state.number, state.language);
  }

  @Override
  default Str text(RunState state) {
    Object value = value(state);
    return state.textOf(value, state.number);
  }

  @Override
  default boolean test(RunState state) {
    Object value = value(state);
    return Values.truth(value, state.number, state.language);
  }

  @Override
  default void append(RunState state, ByteBuilder out, NumberFormat format) {
    Object value = value(state);
    Values.append(out, value, state.number, format);
  }
}
