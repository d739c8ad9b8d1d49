package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.RecordDivider;
import io.mrawk.syntax.Span;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The phases of one run, and what its failures mean. It runs on whichever thread calls it. */
final class Execution {

  static final String TIMED_OUT = "the run reached its deadline";

  private final Interpreter interpreter;
  private final List<CommandLineAssignment> assignments;
  private final Control control;
  private final @Nullable RecordDivider records;
  private final @Nullable MemoryLimit memory;
  private boolean reading;
  private boolean inBeginOrEnd = true;

  Execution(
      Interpreter interpreter,
      List<CommandLineAssignment> assignments,
      Control control,
      @Nullable RecordDivider records,
      long maxMemory) {
    this.interpreter = interpreter;
    this.assignments = assignments;
    this.control = control;
    this.records = records;
    memory = maxMemory == Long.MAX_VALUE ? null : new MemoryLimit(maxMemory, interpreter);
  }

  Interpreter interpreter() {
    return interpreter;
  }

  Control control() {
    return control;
  }

  /** Null if the run may take the whole heap. */
  @Nullable MemoryLimit memory() {
    return memory;
  }

  /** Sets the variables. With the rules, runs BEGIN too, and END if no input is wanted. */
  void begin(boolean runsRules) {
    control.poll();
    for (CommandLineAssignment assignment : assignments) {
      interpreter.assign(assignment.name(), assignment.value());
    }
    reading = runsRules && interpreter.begin();
    if (runsRules && !reading) {
      interpreter.end();
    }
    inBeginOrEnd = false;
  }

  /** Runs the main rules on the records that there are, and END if those were the last. */
  void process() {
    if (reading && !interpreter.process()) {
      reading = false;
      inBeginOrEnd = true;
      interpreter.end();
      inBeginOrEnd = false;
    }
  }

  /** After a failure, whether that is where it was. */
  boolean isInBeginOrEnd() {
    return inBeginOrEnd;
  }

  /** Whether the main rules want more records. */
  boolean isReading() {
    return reading;
  }

  /**
   * Closes all that the script opened. Returns the first failure, since later ones follow from it.
   */
  @Nullable Throwable close(@Nullable Throwable earlier) {
    if (control.stopReason() != null) {
      interpreter.unblock();
    }
    // An interrupt that has done its work must not spoil the last writes.
    boolean interrupted = Thread.interrupted();
    try {
      interpreter.close();
      control.poll();
      if (records != null) {
        records.finish();
      }
      return earlier;
    } catch (Throwable e) {
      return earlier == null ? explain(e) : earlier;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** What the host is to be thrown: a RunException, or an Error that is not the script's doing. */
  Throwable explain(Throwable cause) {
    if (cause instanceof OutOfMemoryError full) {
      interpreter.dropVariables();
      return outOfMemory(full);
    }
    if (cause instanceof Error && !(cause instanceof StackOverflowError)) {
      return cause;
    }
    String stopReason = control.stopReason();
    return new RunException(asFault(cause, stopReason), interpreter.position(), stopReason);
  }

  static RunException outOfMemory(OutOfMemoryError full) {
    return new RunException(new Fault(AwkException.describe(full), full), null, null);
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
            "the script nests deeper than the stack's limit of " + (DeepStack.BYTES >> 20) + " MB")
        : new Fault(cause.toString(), cause);
  }

  /** One try at freeing a stopped run. Says whether it is time to interrupt its thread too. */
  boolean unblock(long millisSinceStop) {
    interpreter.unblock();
    // An interrupt closes any channel of the host's that is in use, so it is not the first resort.
    return millisSinceStop >= 100;
  }

  /** Starts a daemon thread with the stack for deep recursion. */
  static Thread startThread(Runnable work) {
    Thread thread = new Thread(null, work, "mrawk", DeepStack.BYTES);
    thread.setDaemon(true);
    try {
      thread.start();
    } catch (OutOfMemoryError e) {
      throw outOfMemory(e);
    }
    return thread;
  }
}
