package io.mrawk;

import io.mrawk.analysis.Threads;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.RecordQueue;
import io.mrawk.runtime.record.RecordSource;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a session's calls, each as a step after which the rules run as far as they can. To
 * the script it is the source of the pushed records.
 */
final class SessionSteps implements RecordSource {
  private final @Nullable ScriptThread thread;
  private final boolean takesRecords;
  private final boolean survivesErrors;
  private final RecordQueue pushed = new RecordQueue();
  private @Nullable Execution execution;

  private @Nullable Throwable failure;
  private boolean begun;
  private boolean inputEnded;
  private boolean inStep;
  private boolean finishing;
  private boolean over;

  /** With no thread, steps run on the caller's. */
  SessionSteps(@Nullable ScriptThread thread, boolean takesRecords, boolean survivesErrors) {
    this.thread = thread;
    this.takesRecords = takesRecords;
    this.survivesErrors = survivesErrors;
  }

  void attach(Execution run) {
    execution = run;
  }

  Execution execution() {
    return Objects.requireNonNull(execution);
  }

  boolean isOver() {
    return over;
  }

  /** False if the script reads no more. */
  boolean offer(byte[] bytes) {
    if (!inputEnded) {
      pushed.record(bytes, 0, bytes.length);
    }
    return !inputEnded;
  }

  /**
   * The length of what has been offered and that the script may yet read; -1 if there is nothing.
   */
  int unread() {
    return inputEnded || pushed.isEmpty() ? -1 : pushed.bytes();
  }

  void endInput() {
    inputEnded = true;
  }

  /** Makes the next step the last. */
  void finish() {
    inputEnded = true;
    finishing = true;
  }

  /** Runs a step. The first may wait for records, since it is BEGIN. */
  void perform(Runnable step) {
    if (thread == null) {
      attempt(step);
    } else {
      thread.perform(step, this::attempt);
      if (over) {
        thread.end();
      }
    }
    Throwable outcome = failure;
    failure = null;
    Threads.rethrow(outcome);
  }

  private void attempt(Runnable step) {
    Execution run = execution();
    MemoryLimit outer = MemoryLimit.applyToThread(run.memory());
    try {
      run(step);
      run.process();
      inputEnded |= !run.isReading();
      if (!finishing) {
        run.interpreter().flush();
      }
      begun = true;
      over = finishing;
    } catch (Throwable e) {
      over = !maySurvive(e) || !begun || finishing || run.isInBeginOrEnd();
      failure = run.explain(e);
      over = over || !flushes(run);
    } finally {
      if (over) {
        failure = run.close(failure);
      }
      MemoryLimit.applyToThread(outer);
    }
  }

  /** What was printed before an error is written by the time that the error is thrown. */
  private static boolean flushes(Execution run) {
    try {
      run.interpreter().flush();
      return true;
    } catch (RuntimeException lost) {
      return false;
    }
  }

  private void run(Runnable step) {
    execution().control().poll();
    inStep = begun;
    try {
      step.run();
    } finally {
      inStep = false;
    }
  }

  private boolean maySurvive(Throwable cause) {
    Control control = execution().control();
    control.heedInterrupt();
    return survivesErrors && cause instanceof RuntimeException && control.stopReason() == null;
  }

  @Override
  public boolean isPaused() {
    return pushed.isEmpty() && !inputEnded;
  }

  @Override
  public boolean isDivided() {
    return takesRecords;
  }

  @Override
  public @Nullable Str next() {
    while (isPaused()) {
      if (inStep || thread == null) {
        throw new Fault("a function that the host calls cannot wait for a pushed record");
      }
      serveWhileWaiting(thread);
    }
    return pushed.isEmpty() ? null : pushed.take();
  }

  /** A read waits, so the host's next step runs on top of it. */
  private void serveWhileWaiting(ScriptThread own) {
    execution().interpreter().flush();
    begun = true;
    try {
      run(own.awaitStep());
    } catch (RuntimeException e) {
      if (!maySurvive(e)) {
        throw e;
      }
      failure = execution().explain(e);
    }
  }
}
