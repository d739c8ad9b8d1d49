package io.mrawk;

import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.ExactText;
import io.mrawk.runtime.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run that its host drives step by step. It holds a thread until it is finished or closed.
 *
 * <p>Each method returns when the script has done all that it can, with its output flushed. Threads
 * that share a session take turns. If the script fails or is stopped, the method throws {@link
 * RunException} and the session is over; any later use throws IllegalStateException.
 */
public final class AwkSession implements AutoCloseable {
  private final AwkProgram program;
  private final Execution execution;
  private final Requests requests;
  private Value reply = Value.UNSET;

  AwkSession(AwkProgram program, Execution execution, Requests requests) {
    this.program = program;
    this.execution = execution;
    this.requests = requests;
  }

  /**
   * Gives the script its next record, whole, whatever RS is. {@code getline} waits for one too.
   *
   * @return false if the record was not taken, because the script has exited or reads no input
   */
  public boolean push(String record) {
    return push(ExactText.encode(record).toByteArray());
  }

  /** As {@link #push(String)}, for a record in any encoding. */
  public boolean push(byte[] record) {
    execution.requireHostThread();
    synchronized (this) {
      execution.requireUsable();
      boolean taken = requests.offer(record);
      execution.resume();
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
            requests.endInput();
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
          interpreter.assign(name, converted);
          return Value.UNSET;
        });
  }

  AwkValue ask(Function<Interpreter, Value> question) {
    execution.requireHostThread();
    synchronized (this) {
      execution.requireUsable();
      requests.submit(() -> reply = question.apply(execution.interpreter()));
      execution.resume();
      return AwkValue.copyOf(reply);
    }
  }

  /** Ends the input, runs END, and closes all that the script opened. */
  public RunResult finish() {
    execution.requireHostThread();
    synchronized (this) {
      execution.requireUsable();
      requests.finish();
      execution.resume();
      return execution.result();
    }
  }

  /** Cancels the run, unless it is over. END does not run: that takes {@link #finish}. */
  @Override
  public void close() {
    execution.requireHostThread();
    execution.stop(Execution.CANCELLED);
    synchronized (this) {
      execution.discard();
    }
  }
}
