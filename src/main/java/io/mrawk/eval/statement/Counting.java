package io.mrawk.eval.statement;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.Tally;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.text.Str;

/** The nodes that only a profiled program has. */
public final class Counting {
  private Counting() {}

  /**
   * Counts a site, and marks it as running. It reads no clock, since that takes longer than most
   * statements; another thread samples the mark.
   *
   * @param runs 1, or 0 if the code only prepares for a run that is counted elsewhere
   */
  public record Counted(int cell, int runs, Stmt code) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      long[] cells = state.tally.cells;
      cells[cell] += runs;
      long outer = cells[Tally.RUNNING];
      cells[Tally.RUNNING] = cell;
      try {
        return code.execute(state);
      } finally {
        cells[Tally.RUNNING] = outer;
      }
    }
  }

  /** An expression that is worked out once more than the script says, so its calls do not count. */
  public record Uncounted(Expr source) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Tally own = state.tally;
      state.tally = own.unreported();
      try {
        return source.text(state);
      } finally {
        state.tally = own;
      }
    }
  }
}
