package io.mrawk;

import io.mrawk.eval.Interpreter;
import io.mrawk.eval.parallel.SplitMerge;
import io.mrawk.eval.parallel.SplitRun;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.record.FilePart;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.runtime.value.Value;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A run that its host drives step by step. Your functions, listeners and streams are called on the
 * thread that calls the session. Finish or close it, since it may hold files, commands and a
 * thread.
 *
 * <p>Each method returns when the script has done all that it can, with its output flushed. Threads
 * that share a session take turns. If the script fails or is stopped, the method throws {@link
 * RunException} and the session is over, but see {@link AwkRun#continueAfterErrors}. Any later use
 * throws IllegalStateException.
 */
public final class AwkSession implements AutoCloseable {

  private static final int BATCH_RECORDS = 1000;
  private static final int BATCH_BYTES = 16 << 10;

  private final AwkProgram program;
  private final SessionSteps steps;
  private final SessionWatch watch;
  private Value reply = Value.UNSET;
  private @Nullable SplitMerge merge;

  AwkSession(AwkProgram program, SessionSteps steps, SessionWatch watch) {
    this.program = program;
    this.steps = steps;
    this.watch = watch;
  }

  AwkSession begin(boolean runsRules) {
    perform(() -> steps.execution().begin(runsRules));
    return this;
  }

  /** Begins, asks and finishes in one step. */
  AwkValue askOnce(Function<Interpreter, Value> question) {
    steps.finish();
    return ask(
        interpreter -> {
          steps.execution().begin(false);
          return question.apply(interpreter);
        });
  }

  /**
   * Gives the script its next record, whole, whatever RS is. {@code getline} waits for one too.
   *
   * @return false if the record was not taken, because the script has exited or reads no input
   */
  public boolean push(String record) {
    return push(ExactText.toBytes(record));
  }

  /** As {@link #push(String)}, for a record in any encoding. */
  public boolean push(byte[] record) {
    requireOutsideScript();
    synchronized (this) {
      boolean taken = steps.offer(Objects.requireNonNull(record));
      perform(() -> {});
      return taken;
    }
  }

  /**
   * Calls a function of the script's, with copies of the arguments as {@link AwkValue} describes.
   * If it exits, the result is unset and the input ends.
   *
   * @throws IllegalArgumentException if the script defines no such function
   */
  public AwkValue call(String function, @Nullable Object... arguments) {
    if (!program.program().definesFunction(function)) {
      throw new IllegalArgumentException("the script defines no function named '" + function + "'");
    }
    List<Value> values = Arrays.stream(arguments).map(JavaValues::toAwk).toList();
    return ask(
        interpreter -> {
          Value result = interpreter.call(function, values);
          if (result == null) {
            steps.endInput();
          }
          return result == null ? Value.UNSET : result;
        });
  }

  /** A global's present value. It is unset if the script never names it. */
  public AwkValue variable(String name) {
    return ask(interpreter -> interpreter.variable(name));
  }

  /** Sets a global, as {@link AwkRun#variable} does. */
  public void variable(String name, @Nullable Object value) {
    Value converted = JavaValues.toAwk(value);
    ask(
        interpreter -> {
          if (program.hasVariable(name)) {
            interpreter.assign(name, converted);
          }
          return Value.UNSET;
        });
  }

  /**
   * Runs the main rules on one split of a job, and hands over what they add to the results. This is
   * for mrawk's own tasks, and for a script that can be split so. It returns how many records there
   * were.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc has had this tag since Java 9.
  public long runSplit(FilePart split, List<FilePart> earlierFiles, Consumer<byte[]> blocks) {
    return whileReading(
        interpreter -> new SplitRun(interpreter.state(), blocks).run(split, earlierFiles));
  }

  /**
   * Takes in the next block that {@link #runSplit} has handed over.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc has had this tag since Java 9.
  public void mergeSplit(byte[] block) {
    whileReading(
        interpreter -> {
          merge = merge == null ? new SplitMerge(interpreter.state()) : merge;
          merge.merge(block);
          return 0;
        });
  }

  private long whileReading(ToLongFunction<Interpreter> step) {
    return (long)
        ask(interpreter ->
                Value.of(
                    steps.execution().isReading() ? (double) step.applyAsLong(interpreter) : 0))
            .asNumber();
  }

  private AwkValue ask(Function<Interpreter, Value> question) {
    requireOutsideScript();
    synchronized (this) {
      perform(() -> reply = question.apply(steps.execution().interpreter()));
      return AwkValue.copyOf(reply);
    }
  }

  /** Ends the input, runs END, and closes all that the script opened. */
  public RunResult finish() {
    requireOutsideScript();
    synchronized (this) {
      steps.finish();
      perform(() -> {});
      return new RunResult(steps.execution().interpreter());
    }
  }

  /** Cancels the run, unless it is over. END does not run: that takes {@link #finish}. */
  @Override
  public void close() {
    requireOutsideScript();
    steps.execution().control().stop(Control.CANCELLED);
    synchronized (this) {
      try {
        if (!steps.isOver()) {
          perform(() -> {});
        }
      } catch (RunException expected) {
        // The step has met the stop, and closed what the script opened.
      }
    }
  }

  /** Pushes a batch of the records in one step; false if there was none for the script to take. */
  <T> boolean pushSome(Iterator<T> records, Function<T, byte[]> toBytes) {
    requireOutsideScript();
    synchronized (this) {
      boolean wanted = true;
      for (int i = 0;
          wanted && i < BATCH_RECORDS && steps.unread() < BATCH_BYTES && records.hasNext();
          i++) {
        wanted = steps.offer(toBytes.apply(records.next()));
      }
      boolean any = steps.unread() >= 0;
      perform(() -> {});
      return any;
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
