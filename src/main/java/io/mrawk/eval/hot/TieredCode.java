package io.mrawk.eval.hot;

import io.mrawk.eval.Optimization;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Flow;
import io.mrawk.eval.node.Stmt;
import io.mrawk.eval.statement.Statements;
import org.jspecify.annotations.Nullable;

/**
 * A loop's round, a function's body or a long block, with its specialised copy once it has proved
 * hot. This is the only part of a program that changes. Runs on other threads may miss an update,
 * which costs them nothing but time.
 */
public final class TieredCode {
  /** How often the code asks whether it is due. */
  static final int PERIOD = 1000;

  /** It asks early once, since a large input is worth copying for at the first sign of use. */
  private static final int FIRST_PERIOD = 20;

  /** Callers test and call this themselves, so that each has a type profile of its own. */
  public @Nullable Stmt fast;

  /** How often the plain code had run at the end of the last period. */
  long runs;

  private final Specializer specializer;
  private final boolean isRound;
  private Stmt plain = new Statements.Jump(Flow.NORMAL);
  private int runsLeft;

  /** How many copies the code needs, or 0 until that is worth counting. */
  private int cost;

  public TieredCode(Specializer specializer, boolean isRound) {
    this.specializer = specializer;
    this.isRound = isRound;
    runsLeft = specializer.optimization == Optimization.EAGER ? 0 : FIRST_PERIOD;
  }

  /** Sets the code. That comes after construction because a function may call itself. */
  public TieredCode holding(Stmt code) {
    plain = code;
    return this;
  }

  public Flow run(RunState state) {
    Stmt code = fast;
    return code == null ? warmUp(state) : code.execute(state);
  }

  public Flow warmUp(RunState state) {
    if (--runsLeft < 0) {
      endPeriod();
    }
    Stmt code = fast;
    return (code == null ? plain : code).execute(state);
  }

  private synchronized void endPeriod() {
    runsLeft = PERIOD;
    runs += runs == 0 ? FIRST_PERIOD : PERIOD;
    if (fast == null && isDue()) {
      fast = specializer.specialise(plain, isRound);
    }
  }

  private boolean isDue() {
    if (specializer.optimization != Optimization.ADAPTIVE) {
      return true;
    }
    WarmUpBudget budget = specializer.budget;
    if (cost == 0 && budget.isHotEnough(runs, 1)) {
      cost = specializer.cost(plain);
    }
    return cost > 0 && budget.isHotEnough(runs, cost) && budget.take(this, cost);
  }

  /** A block that is specialised apart from what surrounds it, and so only if it is hot itself. */
  public record Block(TieredCode tier) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Stmt fast = tier.fast;
      return fast == null ? tier.warmUp(state) : fast.execute(state);
    }
  }
}
