package io.mrawk.eval.hot;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;

/**
 * A template for {@link Specializer}: each copy holds a loop's round as a constant, and runs many
 * with no poll between them, since a volatile read keeps values out of registers.
 */
record LoopAnchor() implements Stmt {
  private static final Stmt ROUND = (Stmt) NodeClass.anchored();
  private static final int ROUNDS_PER_POLL = 32;

  @Override
  public Flow execute(RunState state) {
    for (int i = 0; i < ROUNDS_PER_POLL; i++) {
      Flow flow = ROUND.execute(state);
      if (flow != Flow.AGAIN || state.control.seemsStopped()) {
        return flow;
      }
    }
    return Flow.AGAIN;
  }
}
