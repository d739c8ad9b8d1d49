package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;

/** Input that can be asked for again with no effect, and so first in the form that costs least. */
public interface Repeatable extends Expr {
  /** The value as a number if it compares as one, and otherwise a NaN. No string is made. */
  double comparable(RunState state);
}
