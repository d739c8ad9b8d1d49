package io.mrawk.eval.hot;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A template for {@link Specializer}: each copy holds one expression as a constant. */
record ExprAnchor() implements Expr {
  private static final Expr TARGET = (Expr) NodeClass.anchored();

  @Override
  public double number(RunState state) {
    return TARGET.number(state);
  }

  @Override
  public Str text(RunState state) {
    return TARGET.text(state);
  }

  @Override
  public boolean test(RunState state) {
    return TARGET.test(state);
  }

  @Override
  public Object value(RunState state) {
    return TARGET.value(state);
  }

  @Override
  public void append(RunState state, ByteBuilder out, NumberFormat format) {
    TARGET.append(state, out, format);
  }

  @Override
  public Object argument(RunState state) {
    return TARGET.argument(state);
  }
}
