package io.mrawk;

import io.mrawk.eval.Globals;
import io.mrawk.eval.Interpreter;
import io.mrawk.run.JavaRow;
import io.mrawk.run.JavaRows;
import io.mrawk.run.Run;
import io.mrawk.run.Session;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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

  final Session session;
  private final Run run;
  private final JavaRows rows;

  AwkSession(Run run, Session session) {
    this.session = session;
    this.run = run;
    rows = new JavaRows(AwkValue.FROM_JAVA, run.options);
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
    return AwkException.reporting(() -> session.push(record));
  }

  /**
   * As {@link #push(String)}, for a record that is a List, a Map or a Java record. Its values are
   * the fields, converted as {@link AwkValue} describes; one that is nested becomes JSON text.
   * {@code $0} is the fields joined by OFS. The keys of a Map and the components of a record name
   * the columns, unless {@link AwkRun#columns} does.
   *
   * @throws IllegalArgumentException for any other object, or a List that does not fit the named
   *     columns
   */
  public boolean pushRow(Object row) {
    JavaRow pushed = rows.of(row);
    return AwkException.reporting(() -> session.push(pushed));
  }

  /**
   * Calls a function of the script's, with copies of the arguments as {@link AwkValue} describes.
   * If it exits, the result is unset and the input ends.
   *
   * @throws IllegalArgumentException if the script defines no such function
   */
  public AwkValue call(String function, @Nullable Object... arguments) {
    if (!run.script.program.functions().containsKey(function)) {
      throw new IllegalArgumentException("the script defines no function named '" + function + "'");
    }
    List<Value> values = Arrays.stream(arguments).map(AwkValue.FROM_JAVA::toAwk).toList();
    return ask(
        interpreter -> {
          Value result = interpreter.call(function, values);
          if (result == null) {
            session.endInput();
          }
          return result == null ? Value.UNSET : result;
        });
  }

  /** A global's present value. It is unset if the script never names it. */
  public AwkValue variable(String name) {
    return ask(interpreter -> Globals.read(interpreter.state, name));
  }

  /** Sets a global, as {@link AwkRun#variable} does. */
  public void variable(String name, @Nullable Object value) {
    Value converted = AwkValue.FROM_JAVA.toAwk(value);
    ask(
        interpreter -> {
          if (run.script.hasVariable(name)) {
            Globals.assign(interpreter.state, name, converted);
          }
          return Value.UNSET;
        });
  }

  private AwkValue ask(Function<Interpreter, Value> question) {
    return AwkException.reporting(() -> session.ask(question.andThen(AwkValue::copyOf)));
  }

  /** Ends the input, runs END, and closes all that the script opened. */
  public RunResult finish() {
    AwkException.reporting(session::finish);
    return new RunResult(run.state());
  }

  /** Cancels the run, unless it is over. END does not run: that takes {@link #finish}. */
  @Override
  public void close() {
    session.close();
  }
}
