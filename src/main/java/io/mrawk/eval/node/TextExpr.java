package io.mrawk.eval.node;

import io.mrawk.eval.RunState;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** An expression that always gives a string, and never a numeric one. */
public interface TextExpr extends Expr {
  @Override
  default double number(RunState state) {
    Str text = text(state);
    return Numbers.parse(text.bytes, text.start, text.end, state.language);
  }

  @Override
  default boolean test(RunState state) {
    return !text(state).isEmpty();
  }

  @Override
  default Object value(RunState state) {
    return text(state);
  }

  @Override
  default void append(RunState state, ByteBuilder out, NumberFormat format) {
    out.append(text(state));
  }
}
