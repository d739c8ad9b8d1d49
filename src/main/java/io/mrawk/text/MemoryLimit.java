package io.mrawk.text;

import org.jspecify.annotations.Nullable;

/**
 * Bounds what the run on this thread holds. Code that allocates for a script claims the bytes
 * first. Claims are never given back: when they add up to the limit, what the run still holds is
 * counted.
 */
public final class MemoryLimit {
  /** A run. */
  public interface Holder {
    /** About how much memory it holds. */
    long bytesHeld();
  }

  private static final ThreadLocal<@Nullable MemoryLimit> CURRENT = new ThreadLocal<>();

  /** Between two counts a run may claim at least this part of its limit, which keeps them rare. */
  private static final int SLACK = 8;

  /** A JVM in which no run has a limit pays only for this test. A run's thread sets it itself. */
  private static boolean isInUse;

  private final long limit;
  private final Holder holder;
  private long untilCount;

  public MemoryLimit(long limit, Holder holder) {
    this.limit = limit;
    this.holder = holder;
    untilCount = limit;
  }

  /** Whether any run in this JVM has a limit. */
  public static boolean isInUse() {
    return isInUse;
  }

  /** Whether this thread's claims are charged to a limit. */
  public static boolean appliesToThread() {
    return isInUse && CURRENT.get() != null;
  }

  /** How many bytes the run on this thread may hold. */
  public static long ofThread() {
    MemoryLimit current = CURRENT.get();
    return current == null ? Long.MAX_VALUE : current.limit;
  }

  /**
   * One of so many equal shares of this thread's limit, for a helper of its run; null if it has
   * none.
   */
  public static @Nullable MemoryLimit share(int shares, Holder helper) {
    MemoryLimit current = CURRENT.get();
    return current == null ? null : new MemoryLimit(current.limit / shares, helper);
  }

  /** Charges this thread's claims to a limit, or to none, and returns the one before. */
  public static @Nullable MemoryLimit applyToThread(@Nullable MemoryLimit limit) {
    if (limit != null && !isInUse) {
      isInUse = true;
    }
    MemoryLimit before = CURRENT.get();
    CURRENT.set(limit);
    return before;
  }

  /**
   * Call this before allocating, with the run's state in order.
   *
   * @throws LimitException if the run would then hold too much
   */
  public static void claim(long bytes) {
    if (isInUse) {
      charge(bytes);
    }
    if (bytes >= HeapShare.LEAST_CLAIM) {
      HeapShare.claim(bytes);
    }
  }

  private static void charge(long bytes) {
    MemoryLimit current = CURRENT.get();
    if (current != null && (current.untilCount -= bytes) < 0) {
      current.count(bytes);
    }
  }

  private void count(long wanted) {
    long left = limit - holder.bytesHeld() - wanted;
    // Reporting the failure allocates too.
    untilCount = Math.max(left, limit / SLACK);
    if (left < 0) {
      throw new LimitException(
          "the script needs more memory than its maxMemory of "
              + (limit < 1 << 20 ? limit + " bytes" : (limit >> 20) + " MB"));
    }
  }
}
