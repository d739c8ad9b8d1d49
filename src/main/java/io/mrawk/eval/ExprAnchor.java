package io.mrawk.eval;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A template for {@link Specializer}: each copy holds one expression as a constant. */
record ExprAnchor() implements Expr {
  private static final Expr TARGET = (Expr) NodeClass.anchored();

  @Override
  public double number(Frame frame) {
    return TARGET.number(frame);
  }

  @Override
  public Str text(Frame frame) {
    return TARGET.text(frame);
  }

  @Override
  public boolean test(Frame frame) {
    return TARGET.test(frame);
  }

  @Override
  public Object value(Frame frame) {
    return TARGET.value(frame);
  }

  @Override
  public void append(Frame frame, ByteBuilder out, NumberFormat format) {
    TARGET.append(frame, out, format);
  }

  @Override
  public Object argument(Frame frame) {
    return TARGET.argument(frame);
  }
}
