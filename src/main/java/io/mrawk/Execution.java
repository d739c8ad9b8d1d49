package io.mrawk;

import io.mrawk.eval.Assignment;
import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.syntax.Span;
import io.mrawk.text.LimitException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The thread on which a script runs, its turns with the host's thread, and how it is stopped. */
final class Execution implements Runnable {
  static final String CANCELLED = "the run was cancelled";
  static final String TIMED_OUT = "the run reached its deadline";

  /** Address space only: pages are taken as deep recursion touches them. */
  private static final long STACK_BYTES = 512L << 20;

  /** A stopped run that is stuck in the host's own code for this long is left behind. */
  private static final int PATIENCE_MILLIS = 1000;

  /**
   * An interrupt closes any channel of the host's that is in use, so it is not the first resort.
   */
  private static final int INTERRUPT_MILLIS = 100;

  private static final int RETRY_MILLIS = 20;
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final Interpreter interpreter;
  private final List<Assignment> assignments;
  private final Control control;
  private final @Nullable RecordOutput records;
  private final long timeoutNanos;
  private final boolean runsRules;
  private final long startNanos = System.nanoTime();
  private final Thread thread;

  private @Nullable Runnable work;
  private volatile @Nullable Throwable failure;
  private boolean scriptsTurn = true;
  private boolean ended;

  /** Whether the host has been told how the run ended. */
  private boolean over;

  Execution(
      Interpreter interpreter,
      List<Assignment> assignments,
      Control control,
      @Nullable RecordOutput records,
      long timeoutNanos,
      boolean runsRules) {
    this.interpreter = interpreter;
    this.assignments = assignments;
    this.control = control;
    this.records = records;
    this.timeoutNanos = timeoutNanos;
    this.runsRules = runsRules;
    thread = new Thread(null, this, "mrawk", STACK_BYTES);
    thread.setDaemon(true);
  }

  Interpreter interpreter() {
    return interpreter;
  }

  RunResult result() {
    return new RunResult(interpreter);
  }

  /** Does the work, or else just runs the rules, until that ends or waits for the host. */
  void begin(@Nullable Runnable scriptsWork) {
    work = scriptsWork;
    try {
      thread.start();
    } catch (OutOfMemoryError e) {
      throw new RunException(new Fault(AwkException.describe(e), e), null, null);
    }
    awaitOrThrow();
  }

  /** Gives the script its turn, until it ends or waits for the host again. */
  void resume() {
    synchronized (this) {
      scriptsTurn = true;
      notifyAll();
    }
    awaitOrThrow();
  }

  private void awaitOrThrow() {
    Throwable outcome = awaitScript();
    if (outcome instanceof Error error) {
      throw error;
    }
    if (outcome instanceof RuntimeException exception) {
      throw exception;
    }
  }

  /** Waits for a stopped run to end, and drops its failure. */
  void discard() {
    if (!over) {
      awaitScript();
    }
  }

  /** Returns the failure, if the script has ended in one. */
  private @Nullable Throwable awaitScript() {
    boolean interrupted = false;
    try {
      if (awaitTurn(false)) {
        return null;
      }
    } catch (InterruptedException e) {
      interrupted = true;
      stop(CANCELLED);
    }
    over = true;
    interrupted |= awaitThread();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (!thread.isAlive()) {
      return failure;
    }
    interpreter.cutOff();
    String reason = String.valueOf(control.stopReason());
    return new RunException(new Fault(reason), null, reason);
  }

  /** Says whether the caller was interrupted meanwhile. */
  private boolean awaitThread() {
    boolean interrupted = false;
    for (int waited = 0; thread.isAlive(); waited += RETRY_MILLIS) {
      if (!hasEnded()) {
        if (waited >= PATIENCE_MILLIS) {
          break;
        }
        // Again and again, since the script may have been just about to block.
        interpreter.unblock();
        if (waited >= INTERRUPT_MILLIS) {
          thread.interrupt();
        }
      }
      try {
        thread.join(RETRY_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    return interrupted;
  }

  private synchronized boolean hasEnded() {
    return ended;
  }

  /** Waits for one side's turn; false if the run has ended or been stopped instead. */
  private synchronized boolean awaitTurn(boolean script) throws InterruptedException {
    while (!ended && control.stopReason() == null) {
      long left = timeoutNanos - (System.nanoTime() - startNanos);
      if (left <= 0) {
        control.stop(TIMED_OUT);
        notifyAll();
      } else if (scriptsTurn == script) {
        return true;
      } else {
        wait(left / NANOS_PER_MILLI + 1);
      }
    }
    return false;
  }

  /** On the script's thread: gives the host its turn, and waits for the next. */
  void awaitHost() {
    interpreter.flush();
    synchronized (this) {
      scriptsTurn = false;
      notifyAll();
    }
    try {
      awaitTurn(true);
    } catch (InterruptedException e) {
      control.stop(CANCELLED);
    }
    control.poll();
  }

  void requireHostThread() {
    if (Thread.currentThread() == thread) {
      throw new IllegalStateException("a session cannot be used from within its own script");
    }
  }

  void requireUsable() {
    if (over) {
      throw new IllegalStateException("the session is over");
    }
  }

  /** Any thread may call this. */
  synchronized void stop(String reason) {
    control.stop(reason);
    notifyAll();
  }

  void runRules() {
    if (runsRules) {
      interpreter.run();
    }
  }

  @Override
  public void run() {
    try {
      runScript();
      closeScript();
    } finally {
      synchronized (this) {
        ended = true;
        notifyAll();
      }
    }
  }

  private void runScript() {
    try {
      control.poll();
      for (Assignment assignment : assignments) {
        interpreter.assign(assignment.name(), assignment.value());
      }
      if (work == null) {
        runRules();
      } else {
        work.run();
      }
    } catch (Throwable e) {
      fail(e);
    }
  }

  private void closeScript() {
    try {
      if (control.stopReason() != null) {
        interpreter.unblock();
      }
      // An interrupt that has done its work must not spoil the last writes.
      Thread.interrupted();
      interpreter.close();
      control.poll();
      if (records != null) {
        records.finish();
      }
    } catch (Throwable e) {
      fail(e);
    }
  }

  /** Keeps the first failure, since later ones follow from it. */
  private void fail(Throwable cause) {
    if (failure != null) {
      return;
    }
    failure = cause;
    if (cause instanceof OutOfMemoryError full) {
      interpreter.dropVariables();
      failure = new RunException(new Fault(AwkException.describe(full), full), null, null);
    } else if (!(cause instanceof Error) || cause instanceof StackOverflowError) {
      String stopReason = control.stopReason();
      failure = new RunException(asFault(cause, stopReason), interpreter.position(), stopReason);
    }
  }

  private static Fault asFault(Throwable cause, @Nullable String stopReason) {
    if (stopReason != null && !(cause instanceof Fault && stopReason.equals(cause.getMessage()))) {
      Fault stopped = new Fault(stopReason, cause);
      Span span = cause instanceof Fault fault ? fault.span() : null;
      return span == null ? stopped : stopped.at(span);
    }
    if (cause instanceof Fault fault) {
      return fault;
    }
    if (cause instanceof LimitException) {
      return new Fault(String.valueOf(cause.getMessage()));
    }
    return cause instanceof StackOverflowError
        ? new Fault(
            "the script nests deeper than the stack's limit of " + (STACK_BYTES >> 20) + " MB")
        : new Fault(cause.toString(), cause);
  }
}
