package io.mrawk.eval;

import io.mrawk.runtime.Tag;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** An expression that always gives a number. */
interface NumericExpr extends Expr {
  @Override
  default Str text(Frame frame) {
    return frame.textOf(Tag.NUMBER, number(frame));
  }

  @Override
  default boolean test(Frame frame) {
    return number(frame) != 0;
  }

  @Override
  default Object value(Frame frame) {
    frame.number = number(frame);
    return Tag.NUMBER;
  }

  @Override
  default void append(Frame frame, ByteBuilder out, NumberFormat format) {
    format.append(out, number(frame));
  }
}
