package io.mrawk.eval.statement;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.Tally;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.text.Str;

/** The nodes that only a profiled program has. */
public final class Counting {
  private Counting() {}

  /**
   * Counts a site, and marks it as running. It reads no clock, since that takes longer than most
   * statements; another thread samples the mark.
   *
   * @param outer the cell of the site around this one, which is running again afterwards
   * @param runs 1, or 0 if the code only prepares for a run that is counted elsewhere
   */
  public record Counted(int cell, int outer, int runs, Stmt code) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      long[] cells = state.tally.cells;
      cells[cell] += runs;
      cells[Tally.RUNNING] = cell;
      Flow flow = code.execute(state);
      cells[Tally.RUNNING] = outer;
      return flow;
    }
  }

  /** The same for a function's body. Only the run can tell which site has called it. */
  public record CountedCall(int cell, Stmt body) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      long[] cells = state.tally.cells;
      long caller = cells[Tally.RUNNING];
      cells[cell]++;
      Flow flow = body.execute(state);
      cells[Tally.RUNNING] = caller;
      return flow;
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

  /** Notes a global array's size before a statement empties it, since the samples may miss that. */
  public record Emptying(int slot, Stmt code) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      if (state.values[slot] instanceof AwkArray array) {
        state.tally.noteSize(slot, array.size());
      }
      return code.execute(state);
    }
  }
}
