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
  private static final int HOT = 1000;

  /** Callers test and call this themselves, so that each has a type profile of its own. */
  public @Nullable Stmt fast;

  private final Specializer specializer;
  private final boolean isRound;
  private Stmt plain = new Statements.Jump(Flow.NORMAL);
  private int runsLeft;

  public TieredCode(Specializer specializer, boolean isRound) {
    this.specializer = specializer;
    this.isRound = isRound;
    runsLeft = specializer.optimization == Optimization.EAGER ? 0 : HOT;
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
    return --runsLeft >= 0 ? plain.execute(state) : specialise().execute(state);
  }

  private synchronized Stmt specialise() {
    if (fast == null) {
      fast = specializer.specialise(plain, isRound);
    }
    return fast;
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
