package io.mrawk.run;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Interpreter;
import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.parallel.SplitMerge;
import io.mrawk.parallel.SplitProgram;
import io.mrawk.parallel.SplitRun;
import io.mrawk.runtime.Control;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A run that its host drives step by step. Each method returns when the script has done all that it
 * can, or throws a {@link Failure}. Threads that share a session take turns.
 */
public final class Session implements AutoCloseable {
  private static final int BATCH_RECORDS = 1000;
  private static final int BATCH_BYTES = 16 << 10;

  private final Run run;
  private final SessionSteps steps;
  private final SessionWatch watch;

  Session(Run run, SessionSteps steps, SessionWatch watch) {
    this.run = run;
    this.steps = steps;
    this.watch = watch;
  }

  /** Runs BEGIN, and goes on until the script waits for a push or has no more to do. */
  public Session begin() {
    perform(() -> steps.execution().begin(run.runsRules));
    return this;
  }

  /** Begins with no rules, asks, and finishes, all in one step. */
  public <T> T askOnce(Function<Interpreter, T> question) {
    steps.finish();
    return ask(
        interpreter -> {
          steps.execution().begin(false);
          return question.apply(interpreter);
        });
  }

  /** Gives the script a copy of these bytes; false if it reads no more. */
  public boolean push(byte[] text) {
    return offer(text);
  }

  /** As {@link #push(byte[])}, with no copy, for bytes that the host leaves alone from now on. */
  public boolean push(Str block) {
    return offer(block);
  }

  public boolean push(JavaRow row) {
    return offer(row);
  }

  private boolean offer(Object pushed) {
    requireOutsideScript();
    synchronized (this) {
      boolean taken = steps.input.offer(Objects.requireNonNull(pushed));
      perform(() -> {});
      return taken;
    }
  }

  /** Pushes a batch of the records in one step; false if there was none for the script to take. */
  public <T> boolean pushSome(Iterator<T> records, Function<T, byte[]> toBytes) {
    requireOutsideScript();
    synchronized (this) {
      PushedInput input = steps.input;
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
      perform(() -> answer.add(question.apply(steps.execution().interpreter())));
    }
    return answer.get(0);
  }

  /** Ends the input within a step, as after {@code exit}. */
  public void endInput() {
    steps.input.end();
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
          if (steps.execution().isReading()) {
            new SplitRun(interpreter.state, parts(way), number, shuffle).run(split, earlierFiles);
          }
          return split;
        });
  }

  /** Takes in all that the shuffle gives one of a job's reducers; see {@link SplitMerge#merge}. */
  public void mergeSplits(Way way, Blocks blocks, int reducer, int reducers, Runnable startOutput) {
    ask(
        interpreter -> {
          if (steps.execution().isReading()) {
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
      steps.finish();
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
        if (!steps.isOver()) {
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

  private void perform(Runnable step) {
    if (steps.isOver()) {
      throw new IllegalStateException("the session is over");
    }
    watch.enter();
    try {
      steps.perform(step);
    } finally {
      watch.leave(steps.isOver());
    }
  }
}
