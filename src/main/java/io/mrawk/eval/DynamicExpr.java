package io.mrawk.eval;

import io.mrawk.runtime.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** An expression whose type is known only when it runs. */
interface DynamicExpr extends Expr {
  @Override
  default double number(Frame frame) {
    Object value = value(frame);
    return Values.number(value, frame.number, frame.language);
  }

  @Override
  default Str text(Frame frame) {
    Object value = value(frame);
    return frame.textOf(value, frame.number);
  }

  @Override
  default boolean test(Frame frame) {
    Object value = value(frame);
    return Values.truth(value, frame.number, frame.language);
  }

  @Override
  default void append(Frame frame, ByteBuilder out, NumberFormat format) {
    Object value = value(frame);
    Values.append(out, value, frame.number, format);
  }
}
