package io.mrawk.runtime;

import org.jspecify.annotations.Nullable;

/** Lets other threads stop a run, or see that it is still getting on. */
public final class Control implements Runnable {
  private volatile boolean attention = true;
  private volatile @Nullable String stopReason;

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
    }
    attention = true;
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
