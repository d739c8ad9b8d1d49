package io.mrawk.script;

import io.mrawk.AwkFunction;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.AwkValue;
import io.mrawk.RunResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.script.Bindings;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import org.jspecify.annotations.Nullable;

/** A run whose streams, variables and functions are those of a script context. */
final class ContextRun {
  private final ScriptContext context;
  final AwkRun run;

  ContextRun(AwkProgram program, ScriptContext context) {
    this.context = context;
    run = program.newRun();
    Optional.ofNullable(context.getReader()).map(ReaderInput::new).ifPresent(run::input);
    Optional.ofNullable(context.getWriter()).map(WriterOutput::new).ifPresent(run::output);
    Optional.ofNullable(context.getErrorWriter()).map(WriterOutput::new).ifPresent(run::errors);
    setArguments(context.getAttribute(ScriptEngine.ARGV));
    Map<String, @Nullable Object> visible = new HashMap<>();
    for (int scope : new int[] {ScriptContext.GLOBAL_SCOPE, ScriptContext.ENGINE_SCOPE}) {
      Bindings bindings = context.getBindings(scope);
      visible.putAll(bindings == null ? Map.of() : bindings);
    }
    visible.forEach(
        (name, value) -> {
          if (value instanceof AwkFunction function) {
            run.function(name, function);
          } else if (value != null) {
            run.variable(name, value);
          }
        });
  }

  /** They are set as variables, so that naming a file there does not grant it. */
  private void setArguments(@Nullable Object given) {
    if (given == null) {
      return;
    }
    AwkValue value = AwkValue.of(given);
    Map<Integer, AwkValue> arguments = new LinkedHashMap<>();
    arguments.put(0, AwkValue.of("mrawk"));
    for (AwkValue each : value.isArray() ? value.asList() : List.of(value)) {
      arguments.put(arguments.size(), each);
    }
    run.variable("ARGV", arguments).variable("ARGC", arguments.size());
  }

  private AwkValue given(String name) {
    Object value = context.getAttribute(name);
    return AwkValue.of(value instanceof AwkFunction ? null : value);
  }

  /** Stores what the script changed. A binding that it only read keeps its Java type. */
  void store(RunResult result) {
    result
        .variables()
        .forEach(
            (name, value) -> {
              if (!value.equals(given(name))) {
                context.setAttribute(name, value.toJava(), ScriptContext.ENGINE_SCOPE);
              }
            });
  }
}
