package io.mrawk.eval;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A loop's round, a function's body or a long block, with its specialised copy once it has proved
 * hot. This is the only part of a program that changes. Runs on other threads may miss an update,
 * which costs them nothing but time.
 */
public final class TieredCode {
  /** How often the code asks whether it is due. */
  public static final int PERIOD = 1000;

  /** Callers test and call this themselves, so that each has a type profile of its own. */
  public @Nullable Stmt fast;

  /** How often the plain code had run at the end of the last period. */
  public long runs;

  /** How many nodes a copy would have, or 0 until the optimizer has counted them. */
  public int cost;

  public final boolean isRound;
  private final Optimizer optimizer;
  private @Nullable Stmt plain;
  private int runsLeft;

  public TieredCode(Optimizer optimizer, boolean isRound) {
    this.optimizer = optimizer;
    this.isRound = isRound;
    runsLeft = optimizer.firstPeriod();
  }

  public Stmt plain() {
    return Objects.requireNonNull(plain);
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
    return (code == null ? plain() : code).execute(state);
  }

  private synchronized void endPeriod() {
    runsLeft = PERIOD;
    runs += runs == 0 ? Math.max(1, optimizer.firstPeriod()) : PERIOD;
    if (fast == null) {
      fast = optimizer.optimize(this);
    }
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
