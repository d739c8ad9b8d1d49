package io.mrawk.eval;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** An expression that always gives a string, and never a numeric one. */
interface TextExpr extends Expr {
  @Override
  default double number(Frame frame) {
    Str text = text(frame);
    return Numbers.parse(text.bytes, text.start, text.end, frame.language);
  }

  @Override
  default boolean test(Frame frame) {
    return !text(frame).isEmpty();
  }

  @Override
  default Object value(Frame frame) {
    return text(frame);
  }

  @Override
  default void append(Frame frame, ByteBuilder out, NumberFormat format) {
    out.append(text(frame));
  }
}
