package io.mrawk.run;

import io.mrawk.analysis.Threads;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Interpreter;
import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.parallel.SplitMerge;
import io.mrawk.parallel.SplitProgram;
import io.mrawk.parallel.SplitRun;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run that its host drives step by step. Each method returns when the script has done all that it
 * can, or throws a {@link Failure}. Threads that share a session take turns.
 */
public final class Session implements AutoCloseable {
  private static final int BATCH_RECORDS = 1000;
  private static final int BATCH_BYTES = 16 << 10;

  private final Run run;
  private final PushedInput input;
  private final Execution execution;

  /** Null if the steps run on the caller's thread. */
  private final @Nullable ScriptThread thread;

  final SessionWatch watch;
  private @Nullable Throwable failure;
  private boolean begun;
  private boolean inStep;
  private boolean finishing;
  private boolean over;

  Session(Run run, boolean takesRecords, boolean hasOwnInput) {
    this.run = run;
    thread = run.script.needsOwnThread() ? new ScriptThread(run.control) : null;
    input = new PushedInput(takesRecords, this::serveWhileWaiting);
    if (!hasOwnInput) {
      run.host.source = input;
    }
    execution = run.prepare(thread);
    watch = new SessionWatch(execution, thread, run.timeoutNanos, run.callTimeoutNanos);
  }

  /** Runs BEGIN, and goes on until the script waits for a push or has no more to do. */
  public Session begin() {
    perform(() -> execution.begin(run.runsRules));
    return this;
  }

  /** Begins with no rules, asks, and finishes, all in one step. */
  public <T> T askOnce(Function<Interpreter, T> question) {
    prepareToFinish();
    return ask(
        interpreter -> {
          execution.begin(false);
          return question.apply(interpreter);
        });
  }

  /**
   * Gives the script a copy of a {@code byte[]}, or a {@link Str} or {@link JavaRow} that the host
   * leaves alone from now on; false if the script reads no more.
   */
  public boolean push(Object pushed) {
    requireOutsideScript();
    synchronized (this) {
      boolean taken = input.offer(Objects.requireNonNull(pushed));
      perform(() -> {});
      return taken;
    }
  }

  /** Pushes a batch of the records in one step; false if there was none for the script to take. */
  public <T> boolean pushSome(Iterator<T> records, Function<T, byte[]> toBytes) {
    requireOutsideScript();
    synchronized (this) {
      boolean wanted = true;
      for (int i = 0;
          wanted && i < BATCH_RECORDS && input.unread() < BATCH_BYTES && records.hasNext();
          i++) {
        wanted = input.offer(toBytes.apply(records.next()));
      }
      boolean any = input.unread() >= 0;
      perform(() -> {});
      return any;
    }
  }

  /** Takes a step between two records. The answer must not be null. */
  public <T> T ask(Function<Interpreter, T> question) {
    requireOutsideScript();
    List<T> answer = new ArrayList<>(1);
    synchronized (this) {
      perform(() -> answer.add(question.apply(execution.interpreter)));
    }
    return answer.get(0);
  }

  /** Ends the input within a step, as after {@code exit}. */
  public void endInput() {
    input.end();
  }

  /** Runs the main rules on one split of a job; {@link SplitRun} says what the shuffle gets. */
  public void runSplit(
      Way way,
      int number,
      FilePart split,
      List<FilePart> earlierFiles,
      BiConsumer<Str, Str> shuffle) {
    ask(
        interpreter -> {
          if (execution.isReading) {
            new SplitRun(interpreter.state, parts(way), number, shuffle).run(split, earlierFiles);
          }
          return split;
        });
  }

  /** Takes in all that the shuffle gives one of a job's reducers; see {@link SplitMerge#merge}. */
  public void mergeSplits(Way way, Blocks blocks, int reducer, int reducers, Runnable startOutput) {
    ask(
        interpreter -> {
          if (execution.isReading) {
            interpreter.ownEnd =
                new SplitMerge(interpreter.state, parts(way), blocks)
                    .merge(reducer, reducers, startOutput);
          }
          return blocks;
        });
  }

  /** A task's last operand is the job's input, if any file is named before it. */
  private SplitProgram parts(Way way) {
    return run.script.parts(way, run.operands.contains(Str.of("-")));
  }

  /** Ends the input, runs END, closes all that the script opened, and returns the exit status. */
  public int finish() {
    requireOutsideScript();
    synchronized (this) {
      prepareToFinish();
      perform(() -> {});
      return run.state().exitStatus;
    }
  }

  /** Cancels the run, unless it is over. END does not run. */
  @Override
  public void close() {
    requireOutsideScript();
    run.control.stop(Control.CANCELLED);
    synchronized (this) {
      try {
        if (!over) {
          perform(() -> {});
        }
      } catch (Failure expected) {
        // The step has met the stop, and closed what the script opened.
      }
    }
  }

  private void requireOutsideScript() {
    if (watch.isInCall()) {
      throw new IllegalStateException("a session cannot be used from within its own script");
    }
  }

  /** Makes the next step the last. */
  private void prepareToFinish() {
    input.end();
    finishing = true;
  }

  /**
   * Runs a step, and then the rules as far as they can go. The first step, BEGIN, may wait for
   * records.
   */
  private void perform(Runnable step) {
    if (over) {
      throw new IllegalStateException("the session is over");
    }
    watch.enter();
    try {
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
    } finally {
      watch.leave(over);
    }
  }

  private void attempt(Runnable step) {

    MemoryLimit outer = MemoryLimit.applyToThread(execution.memory);
    try {
      take(step);
      execution.process();
      if (!execution.isReading) {
        input.end();
      }
      if (!finishing) {
        execution.state().streams.standardOutput.flush();
      }
      begun = true;
      over = finishing;
    } catch (Throwable e) {
      over = !maySurvive(e) || !begun || finishing || execution.isInBeginOrEnd;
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

  private void take(Runnable step) {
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
    return run.survivesErrors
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
      take(thread.awaitStep());
    } catch (RuntimeException e) {
      if (!maySurvive(e)) {
        throw e;
      }
      failure = execution.explain(e);
    }
  }
}
