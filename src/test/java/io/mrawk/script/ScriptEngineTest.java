package io.mrawk.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.mrawk.AwkFunction;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptEngineTest {
  private final ScriptEngine engine = new ScriptEngineManager().getEngineByName("awk");
  private final StringWriter out = new StringWriter();

  @BeforeEach
  void takeOutput() {
    engine.getContext().setWriter(out);
  }

  @Test
  void aScriptUsesTheContextsStreamsAndGivesItsExitStatus() throws ScriptException {
    String text = "é😀".repeat(5000);
    engine.getContext().setReader(new StringReader(text + " b\n"));
    assertThat(engine.eval("{ print $1; exit 3 }")).isEqualTo(3);
    assertThat(out).hasToString(text + "\n");
  }

  @Test
  void bindingsAreVariablesAndFunctions() throws ScriptException {
    engine.put("list", List.of(1, 2));
    engine.put("length", "not a variable");
    engine.put("twice", (AwkFunction) given -> 2 * given.get(0).asNumber());
    engine.eval("BEGIN { n = twice(list[2]); a[\"k\"] = \"v\" }");
    engine.eval("BEGIN { n++ }");
    assertThat(engine.get("n")).isEqualTo(5.0);
    assertThat(engine.get("a")).isEqualTo(Map.of("k", "v"));
    assertThat(engine.get("list")).isEqualTo(List.of(1, 2));
  }

  @Test
  void aCompiledScriptTakesOtherBindings() throws ScriptException {
    CompiledScript script = ((Compilable) engine).compile(new StringReader("BEGIN { print n }"));
    for (int n = 1; n <= 2; n++) {
      Bindings bindings = engine.createBindings();
      bindings.put("n", n);
      script.eval(bindings);
    }
    assertThat(out).hasToString("1\n2\n");
  }

  @Test
  void functionsAreInvokedWithoutRunningTheRulesAgain() throws Exception {
    engine.eval("BEGIN { print sum = 10 } function applyAsInt(a, b) { return sum += a * b }");
    Invocable invocable = (Invocable) engine;
    assertThat(invocable.invokeFunction("applyAsInt", 2, 3)).isEqualTo(16.0);
    assertThat(invocable.getInterface(IntBinaryOperator.class).applyAsInt(1, 1)).isEqualTo(17);
    assertThat(invocable.getInterface(Runnable.class)).isNull();
    assertThrows(NoSuchMethodException.class, () -> invocable.invokeFunction("absent"));
    assertThat(out).hasToString("10\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\nBEGIN { x = * }", "\nBEGIN { system(\":\") }"})
  void errorsHaveTheirPlace(String script) {
    engine.put(ScriptEngine.FILENAME, "job.awk");
    ScriptException failure = assertThrows(ScriptException.class, () -> engine.eval(script));
    assertThat(failure.getFileName() + ":" + failure.getLineNumber()).isEqualTo("job.awk:2");
  }

  @Test
  void anOutputStatementKeepsItsTextAsText() throws ScriptException {
    String text = "\"; exit 1 \\\r\n%s";
    engine.eval(engine.getFactory().getProgram(engine.getFactory().getOutputStatement(text)));
    assertThat(out).hasToString(text + "\n");
  }
}
