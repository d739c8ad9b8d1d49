package io.mrawk.run;

import io.mrawk.analysis.Threads;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.text.MemoryLimit;
import org.jspecify.annotations.Nullable;

/** Runs a script to its end on a thread of its own, while the caller's thread keeps watch. */
final class WholeRun implements Runnable {
  /** A stopped run that is stuck in the host's own code for this long is left behind. */
  private static final int PATIENCE_MILLIS = 1000;

  private static final int LOOK_MILLIS = 20;

  private final Execution execution;
  private final Control control;
  private final boolean runsRules;
  private volatile @Nullable Throwable failure;
  private boolean interrupted;

  WholeRun(Execution execution, boolean runsRules) {
    this.execution = execution;
    this.control = execution.control;
    this.runsRules = runsRules;
  }

  void execute(long timeoutNanos) {
    long start = System.nanoTime();
    Thread thread = Execution.startThread(this);
    while (thread.isAlive() && control.stopReason() == null) {
      if (System.nanoTime() - start >= timeoutNanos) {
        control.stop(Execution.TIMED_OUT);
      } else {
        await(thread);
      }
    }
    // Again and again, since the script may have been just about to block.
    for (int waited = 0; thread.isAlive() && waited < PATIENCE_MILLIS; waited += LOOK_MILLIS) {
      if (execution.unblock(waited)) {
        thread.interrupt();
      }
      await(thread);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (thread.isAlive()) {
      execution.state().streams.cutOff();
      String reason = String.valueOf(control.stopReason());
      throw Failure.inRun(new Fault(reason), null, reason);
    }
    Threads.rethrow(failure);
  }

  private void await(Thread thread) {
    try {
      thread.join(LOOK_MILLIS);
    } catch (InterruptedException e) {
      interrupted = true;
      control.stop(Control.CANCELLED);
    }
  }

  @Override
  public void run() {
    MemoryLimit.applyToThread(execution.memory);
    Throwable first = null;
    try {
      execution.begin(runsRules);
      execution.process();
    } catch (Throwable e) {
      first = execution.explain(e);
    }
    failure = execution.close(first);
  }
}
