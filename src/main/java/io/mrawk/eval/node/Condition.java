package io.mrawk.eval.node;

import io.mrawk.eval.RunState;

/** An expression that gives 1 or 0. */
public interface Condition extends NumericExpr {
  @Override
  boolean test(RunState state);

  @Override
  default double number(RunState state) {
    return test(state) ? 1 : 0;
  }
}
