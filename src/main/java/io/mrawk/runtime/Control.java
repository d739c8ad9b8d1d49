package io.mrawk.runtime;

import org.jspecify.annotations.Nullable;

/** Lets other threads stop a run, or see that it is still getting on. */
public final class Control implements Runnable {
  public static final String CANCELLED = "the run was cancelled";

  private volatile boolean attention = true;
  private volatile @Nullable String stopReason;
  private boolean stopHint;

  /** The run calls this wherever it may go on for long: in loops, calls, reads and matches. */
  public void poll() {
    if (attention) {
      attend();
    }
  }

  @Override
  public void run() {
    poll();
  }

  /**
   * A hint that a poll is due. The JIT may hoist this read out of a tight loop, which is why it is
   * free, but a round that does slow work makes calls and so reads it afresh.
   */
  public boolean seemsStopped() {
    return stopHint;
  }

  private void attend() {
    attention = false;
    String reason = stopReason;
    if (reason != null) {
      attention = true;
      throw new Fault(reason);
    }
  }

  /** Ends the run at its next poll. The first reason stands. */
  public synchronized void stop(String reason) {
    if (stopReason == null) {
      stopReason = reason;
      stopHint = true;
    }
    attention = true;
  }

  /** Stops the run if its thread was interrupted, which may be why a read or a wait has failed. */
  public void heedInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      stop(CANCELLED);
    }
  }

  public @Nullable String stopReason() {
    return stopReason;
  }

  /** Whether the run has polled since this was last asked. */
  public boolean hasProgressed() {
    if (attention) {
      return false;
    }
    attention = true;
    return true;
  }
}
