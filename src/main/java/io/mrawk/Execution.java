package io.mrawk;

import io.mrawk.eval.Assignment;
import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.text.LimitException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The thread on which a script runs, and the way its failures reach the caller. */
final class Execution implements Runnable {
  static final String CANCELLED = "the run was cancelled";

  /** Address space only: pages are taken as deep recursion touches them. */
  private static final long STACK_BYTES = 512L << 20;

  private final Interpreter interpreter;
  private final List<Assignment> assignments;
  private final Control control;
  private final Thread thread;

  private int exitStatus;
  private @Nullable Throwable failure;

  Execution(Interpreter interpreter, List<Assignment> assignments, Control control) {
    this.interpreter = interpreter;
    this.assignments = assignments;
    this.control = control;
    thread = new Thread(null, this, "mrawk", STACK_BYTES);
    thread.setDaemon(true);
  }

  /** Runs the script and returns its exit status. Interrupting the caller cancels it. */
  int await() {
    thread.start();
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
        control.stop(CANCELLED);
        unblock();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    return exitStatus;
  }

  /** Frees a stopped run from whatever it is waiting for. */
  void unblock() {
    interpreter.killCommands();
    thread.interrupt();
  }

  @Override
  public void run() {
    try {
      control.poll();
      for (Assignment assignment : assignments) {
        interpreter.assign(assignment.name(), assignment.value());
      }
      exitStatus = interpreter.run();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    try {
      interpreter.close();
      control.poll();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** Keeps the first failure, since later ones follow from it. */
  private void fail(Throwable cause) {
    if (failure != null) {
      return;
    }
    failure = cause;
    if (cause instanceof OutOfMemoryError) {
      interpreter.dropVariables();
    }
    if (control.stopReason() != null) {
      interpreter.killCommands();
    }
    if (!(cause instanceof Error) || cause instanceof VirtualMachineError) {
      failure = new RunException(asFault(cause), interpreter.position());
    }
  }

  private Fault asFault(Throwable cause) {
    String stopReason = control.stopReason();
    if (stopReason != null && !(cause instanceof Fault && stopReason.equals(cause.getMessage()))) {
      return new Fault(stopReason, cause);
    }
    if (cause instanceof Fault fault) {
      return fault;
    }
    if (cause instanceof LimitException) {
      return new Fault(String.valueOf(cause.getMessage()));
    }
    if (cause instanceof OutOfMemoryError) {
      return new Fault(
          "out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB", cause);
    }
    return cause instanceof StackOverflowError
        ? new Fault(
            "functions are nested deeper than the stack's limit of " + (STACK_BYTES >> 20) + " MB")
        : new Fault(cause.toString(), cause);
  }
}
