package io.mrawk.eval.hot;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop's round or a large function, and has the JIT compile it by itself. HotSpot inlines
 * only 15 calls deep, so a loop that it took into an outer loop would run out of depth and make a
 * real call for each operand.
 *
 * <p>Many rounds run with no poll between them, since a volatile read keeps values out of
 * registers.
 */
record Root(Stmt target) implements Stmt {
  private static final int ROUNDS_PER_POLL = 32;

  @Override
  public Flow execute(RunState state) {
    // HotSpot inlines no method of over 325 bytes. This switch is here only for its table's size.
    int rounds =
        switch (ROUNDS_PER_POLL) {
          case -85,
              -80,
              -75,
              -70,
              -65,
              -60,
              -55,
              -50,
              -45,
              -40,
              -35,
              -30,
              -25,
              -20,
              -15,
              -10,
              -5,
              -4,
              -3,
              -2,
              -1 ->
              0;
          default -> ROUNDS_PER_POLL;
        };
    for (int i = 0; i < rounds; i++) {
      Flow flow = round(state);
      if (flow != null) {
        return flow;
      }
    }
    return Flow.AGAIN;
  }

  /** Returns null if another round may follow at once. */
  @Nullable Flow round(RunState state) {
    Flow flow = target.execute(state);
    if (flow != Flow.AGAIN) {
      return flow;
    }
    return state.control.seemsStopped() ? Flow.AGAIN : null;
  }
}
