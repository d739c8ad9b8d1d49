package io.mrawk;

import io.mrawk.eval.Optimization;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Language;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled expression. Any number of threads may evaluate it at once. */
public final class AwkExpression {
  /** No script can spell this, so it clashes with no name in the expression. */
  private static final String NAME = "<expression>";

  private final AwkProgram program;

  /**
   * Compiling a regex costs more than the rest of a call, so each call leaves them for the next.
   */
  private final AtomicReference<@Nullable Regexes> spare = new AtomicReference<>();

  AwkExpression(String text) {
    SourceFile source = Source.of(NAME, text).file();
    program =
        new Compilation(List.of(source), ScriptFiles.none(), Language.GAWK, Optimization.ADAPTIVE)
            .rewriting(script -> asFunction(script, new Span(source, 0, source.text().length())))
            .run();
  }

  /** An expression alone parses as a rule with a pattern and no action. */
  private static Script asFunction(Script script, Span whole) {
    Rule rule = script.rules().size() == 1 ? script.rules().get(0) : null;
    Expression pattern =
        rule == null || rule.action() != null || rule.rangeEnd() != null ? null : rule.pattern();
    if (pattern == null || !script.functions().isEmpty()) {
      throw new CompileException(
          List.of(Problem.error(whole, ErrorCodes.SYNTAX, "this is not one expression", null)));
    }
    Statement.Block body =
        new Statement.Block(whole, List.of(new Statement.Return(pattern.span(), pattern)));
    return new Script(
        List.of(), List.of(new FunctionDefinition(whole, new Name(whole, NAME), List.of(), body)));
  }

  /**
   * The value with these variables and an empty record.
   *
   * @throws RunException if the expression fails
   */
  public AwkValue evaluate(Map<String, ?> variables) {
    return evaluate("", run -> variables.forEach(run::variable));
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
    return run.session(true)
        .askOnce(
            interpreter -> {
              interpreter.setRecord(ExactText.encode(record));
              interpreter.regexes().adopt(spare.getAndSet(null));
              Value value = interpreter.call(NAME, List.of());
              spare.set(interpreter.regexes().literalsOnly());
              return Objects.requireNonNullElse(value, Value.UNSET);
            });
  }
}
