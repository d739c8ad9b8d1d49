package io.mrawk.eval.hot;

import io.mrawk.eval.TieredCode;
import org.jspecify.annotations.Nullable;

/**
 * Decides which code is worth copying, and when. A copy starts again in the JVM's interpreter,
 * while the plain nodes' classes have long been compiled, so each costs about 4 ms before it gains
 * anything. A program therefore pays for its copies with the time that it has already spent, and
 * spends that on its hottest code first.
 */
final class WarmUpBudget {
  /** Enough for a one-liner, whose plain nodes are then never compiled at all. */
  private static final int FREE_COPIES = 60;

  /** Warm-up takes a third of a run's time at most. */
  private static final long NANOS_PER_COPY = 12_000_000;

  /** A script that large takes longer over this much input than a copy costs. */
  private static final int INPUT_BYTES_PER_COPY = 512 << 10;

  /** A copy saves a few nanoseconds a run, so each further one has to have run more often. */
  private static final int RUNS_PER_COPY = 1500;

  private static final int BREAK_EVEN_RUNS = 1_000_000;

  /** Code whose nodes have run so often in all gets the free copies over again. */
  private static final int HEAVY_NODE_RUNS = 10_000_000;

  /** Copies also fill the code cache. */
  private static final int MOST_COPIES = 6000;

  private final long start = System.nanoTime();
  private long expectedBytes;
  private int copies;

  /** The code that has been refused for want of time and has run the most. */
  private @Nullable TieredCode hottest;

  private long hottestSeenAt;

  /** Counts the time that a file of this size will take as spent. */
  synchronized void expect(long inputBytes) {
    expectedBytes = Math.max(expectedBytes, inputBytes);
  }

  /** Whether code that has run so often is hot enough to be worth so many more copies. */
  synchronized boolean isHotEnough(long runs, int cost) {
    boolean inputPays = copies + cost <= expectedBytes / INPUT_BYTES_PER_COPY;
    return copies < MOST_COPIES
        && (inputPays || runs >= TieredCode.PERIOD)
        && runs >= Math.min(unpaid(cost) * RUNS_PER_COPY, BREAK_EVEN_RUNS);
  }

  /** Takes the cost of copying the code, if the time so far covers it and no hotter code waits. */
  synchronized boolean take(TieredCode code, int cost) {
    long now = System.nanoTime();
    // Code that was hot in an earlier phase of the script must not hold the rest up.
    if (hottest == null
        || hottest == code
        || code.runs > hottest.runs
        || now - hottestSeenAt > NANOS_PER_COPY) {
      hottest = code;
      hottestSeenAt = now;
    }
    long unpaid = unpaid(cost) - (code.runs * cost >= HEAVY_NODE_RUNS ? FREE_COPIES : 0);
    if (unpaid > 0 && (hottest != code || unpaid * NANOS_PER_COPY > now - start)) {
      return false;
    }
    hottest = null;
    copies += cost;
    return true;
  }

  /** Allows no more copies. */
  synchronized void end() {
    copies = MOST_COPIES;
  }

  private long unpaid(int cost) {
    return copies + cost - FREE_COPIES - expectedBytes / INPUT_BYTES_PER_COPY;
  }
}
