package io.mrawk.eval.node;

import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Reference;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** An expression, with an entry point for each form in which its parent may want the result. */
public interface Expr extends Node {
  double number(RunState state);

  Str text(RunState state);

  boolean test(RunState state);

  /**
   * The scalar as it is. If that is a {@link Tag}, its number is left in {@link RunState#number}.
   */
  Object value(RunState state);

  /** Appends the text, with {@code format} for a number that is not whole. */
  void append(RunState state, ByteBuilder out, NumberFormat format);

  /** As {@link #value}, but an array or a {@link Reference} to what may become one is allowed. */
  default Object argument(RunState state) {
    return value(state);
  }
}
