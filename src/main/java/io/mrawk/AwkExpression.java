package io.mrawk;

import io.mrawk.eval.RunState;
import io.mrawk.row.Header;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.JavaRow;
import io.mrawk.run.JavaRows;
import io.mrawk.run.Session;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled expression. Any number of threads may evaluate it at once. */
public final class AwkExpression {

  private final AwkProgram program;

  /**
   * Compiling a regex costs more than the rest of a call, so each call leaves them for the next.
   */
  private final AtomicReference<@Nullable Regexes> spare = new AtomicReference<>();

  AwkExpression(String text) {
    program = new AwkProgram(AwkException.reporting(() -> CompiledScript.ofExpression(text)));
  }

  /**
   * The value with these variables. They are also the columns for {@code $"name"}; an expression
   * that names no column has an empty record.
   *
   * @throws RunException if the expression fails
   */
  public AwkValue evaluate(Map<String, ?> variables) {
    Consumer<AwkRun> setUp = run -> variables.forEach(run::variable);
    return program.script.program.counts().columnNames > 0
        ? evaluateRow(variables, setUp)
        : evaluate("", setUp);
  }

  /**
   * The value with {@code record} as {@code $0}, in a run of its own, to which {@code setUp} may
   * give variables, functions, grants and a deadline.
   *
   * @throws RunException if the expression fails
   */
  public AwkValue evaluate(String record, Consumer<AwkRun> setUp) {
    AwkRun run = program.newRun();
    setUp.accept(run);
    return evaluate(
        run, run.run.options.columnNames, state -> state.record.set(ExactText.encode(record)));
  }

  /**
   * The value with a List, a Map or a Java record as the record, as {@link AwkSession#pushRow}
   * takes it.
   *
   * @throws RunException if the expression fails
   */
  public AwkValue evaluateRow(Object row) {
    return evaluateRow(row, run -> {});
  }

  /**
   * As {@link #evaluateRow(Object)}, in a run to which {@code setUp} may give columns and
   * variables.
   */
  public AwkValue evaluateRow(Object row, Consumer<AwkRun> setUp) {
    AwkRun run = program.newRun();
    setUp.accept(run);
    JavaRow record = new JavaRows(AwkValue.FROM_JAVA, run.run.options).of(row);
    List<Str> names = record.names == null ? run.run.options.columnNames : record.names;
    return evaluate(run, names, state -> state.record.set(record));
  }

  private AwkValue evaluate(AwkRun run, @Nullable List<Str> names, Consumer<RunState> setRecord) {
    Session session = run.session(true);
    return AwkException.reporting(
        () ->
            session.askOnce(
                interpreter -> {
                  if (names != null) {
                    interpreter.state.header.named(Header.of(names));
                  }
                  setRecord.accept(interpreter.state);
                  Regexes regexes = interpreter.state.nodes.regexes;
                  regexes.adopt(spare.getAndSet(null));
                  Value value = interpreter.call(CompiledScript.EXPRESSION, List.of());
                  spare.set(regexes.literalsOnly());
                  return AwkValue.copyOf(Objects.requireNonNullElse(value, Value.UNSET));
                }));
  }
}
