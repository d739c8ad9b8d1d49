package io.mrawk.eval;

/** An expression that gives 1 or 0. */
interface Condition extends NumericExpr {
  @Override
  boolean test(Frame frame);

  @Override
  default double number(Frame frame) {
    return test(frame) ? 1 : 0;
  }
}
