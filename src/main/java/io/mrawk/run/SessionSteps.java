package io.mrawk.run;

import io.mrawk.analysis.Threads;
import io.mrawk.runtime.Fault;
import io.mrawk.text.MemoryLimit;
import org.jspecify.annotations.Nullable;

/** Carries out a session's calls, each as a step after which the rules run as far as they can. */
final class SessionSteps {
  final PushedInput input;
  private final @Nullable ScriptThread thread;

  private final boolean survivesErrors;

  private final Execution execution;

  private @Nullable Throwable failure;
  private boolean begun;

  private boolean inStep;
  private boolean finishing;
  private boolean over;

  /** With no thread, steps run on the caller's. */
  SessionSteps(Run run, @Nullable ScriptThread thread, boolean takesRecords, boolean hasOwnInput) {
    this.thread = thread;
    survivesErrors = run.survivesErrors;
    input = new PushedInput(takesRecords, this::serveWhileWaiting);
    if (!hasOwnInput) {
      run.host.source = input;
    }
    execution = run.prepare(thread);
  }

  Execution execution() {
    return execution;
  }

  boolean isOver() {
    return over;
  }

  /** Makes the next step the last. */
  void finish() {
    input.end();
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

    MemoryLimit outer = MemoryLimit.applyToThread(execution.memory);
    try {
      run(step);
      execution.process();
      if (!execution.isReading()) {
        input.end();
      }
      if (!finishing) {
        execution.state().streams.standardOutput.flush();
      }
      begun = true;
      over = finishing;
    } catch (Throwable e) {
      over = !maySurvive(e) || !begun || finishing || execution.isInBeginOrEnd();
      failure = execution.explain(e);
      over = over || !flushes();
    } finally {
      if (over) {
        failure = execution.close(failure);
      }
      MemoryLimit.applyToThread(outer);
    }
  }

  /** What was printed before an error is written by the time that the error is thrown. */
  private boolean flushes() {
    try {
      execution.state().streams.standardOutput.flush();
      return true;
    } catch (RuntimeException lost) {
      return false;
    }
  }

  private void run(Runnable step) {
    execution.control.poll();
    inStep = begun;
    try {
      step.run();
    } finally {
      inStep = false;
    }
  }

  private boolean maySurvive(Throwable cause) {
    execution.control.heedInterrupt();
    return survivesErrors
        && cause instanceof RuntimeException
        && execution.control.stopReason() == null;
  }

  /** A read waits, so the host's next step runs on top of it. */
  private void serveWhileWaiting() {
    if (inStep || thread == null) {
      throw new Fault("a function that the host calls cannot wait for a pushed record");
    }
    execution.state().streams.standardOutput.flush();
    begun = true;
    try {
      run(thread.awaitStep());
    } catch (RuntimeException e) {
      if (!maySurvive(e)) {
        throw e;
      }
      failure = execution.explain(e);
    }
  }
}
