package io.mrawk.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.AwkFunction;
import io.mrawk.AwkValue;
import io.mrawk.RunException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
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

  @Test
  void argumentsAreOperands() throws ScriptException {
    engine.put(ScriptEngine.ARGV, new Object[] {"n=2", "-", 7});
    engine.getContext().setReader(new StringReader("a\n"));
    engine.eval("BEGIN { print ARGC, ARGV[0], ARGV[3] + 1; delete ARGV[3] } { print n $0 }");
    assertThat(out).hasToString("4 mrawk 8\n2a\n");
  }

  @Test
  void aFunctionSeesTheArguments() throws Exception {
    engine.eval("function last() { return ARGV[ARGC - 1] }");
    engine.put(ScriptEngine.ARGV, List.of("a", "b"));
    assertThat(((Invocable) engine).invokeFunction("last")).isEqualTo("b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ print }", "BEGIN { getline line < ARGV[1]; print line }"})
  void anArgumentGrantsNoFile(String script, @TempDir Path directory) throws Exception {
    Path file = Files.writeString(directory.resolve("private"), "text\n");
    engine.put(ScriptEngine.ARGV, new String[] {file.toString()});
    assertThat(assertThrows(ScriptException.class, () -> engine.eval(script)))
        .hasMessageContainingAll(file.toString(), "may not open files");
    assertThat(out).hasToString("");
  }

  interface Results extends Supplier<Short> {
    void asVoid();

    byte asByte();

    short asShort();

    Short asBoxedShort();

    char asChar();

    long asLong();

    float asFloat();

    boolean asBoolean();

    Number asNumber();

    BigDecimal asDecimal();

    BigInteger asInteger();

    CharSequence asText();

    byte[] asBytes();

    char[] asChars();

    DayOfWeek asDay();

    AwkValue asValue();

    Object asObject();

    List<String> asList();
  }

  private Results returning(String expression) throws ScriptException {
    engine.eval(
        Stream.of(Results.class.getMethods())
            .map(method -> "function " + method.getName() + "() { return " + expression + " }")
            .collect(Collectors.joining("\n")));
    return ((Invocable) engine).getInterface(Results.class);
  }

  static Stream<Arguments> returnTypes() {
    return Stream.of(
        arguments("asVoid", "1", null),
        arguments("asByte", "-7.9", (byte) -7),
        arguments("asShort", "300", (short) 300),
        arguments("asBoxedShort", "\"12\"", (short) 12),
        arguments("get", "5", (short) 5),
        arguments("asChar", "65", 'A'),
        arguments("asChar", "\"65\"", '6'),
        arguments("asChar", "\"\"", (char) 0),
        arguments("asLong", "2 ^ 40", 1L << 40),
        arguments("asFloat", "0.5", 0.5f),
        arguments("asBoolean", "\"0\"", true),
        arguments("asNumber", "\"3\"", 3.0),
        arguments("asDecimal", "0.1", new BigDecimal("0.1")),
        arguments("asInteger", "2 ^ 70", BigInteger.ONE.shiftLeft(70)),
        arguments("asInteger", "\"9007199254740993\"", BigInteger.valueOf(9007199254740993L)),
        arguments("asText", "12", "12"),
        arguments("asBytes", "\"\\377\"", new byte[] {-1}),
        arguments("asChars", "12", new char[] {'1', '2'}),
        arguments("asDay", "\"MONDAY\"", DayOfWeek.MONDAY),
        arguments("asValue", "2", AwkValue.of(2)),
        arguments("asObject", "2", 2.0),
        arguments("asList", "", null));
  }

  @ParameterizedTest(name = "{0} of {1}")
  @MethodSource
  void returnTypes(String method, String expression, Object expected) throws Exception {
    assertThat(Results.class.getMethod(method).invoke(returning(expression))).isEqualTo(expected);
  }

  @Test
  void aResultThatDoesNotFitNamesItsFunction() throws ScriptException {
    assertThat(assertThrows(ClassCastException.class, returning("3")::asList))
        .hasMessage(
            "the awk function 'asList' returned \"3\", which cannot become a java.util.List");
  }

  @Test
  void aFailureIsCheckedOnlyWhereTheMethodDeclaresIt() throws ScriptException {
    engine.eval("function run() { return 1 / zero } function call() { run() }");
    Runnable plain = ((Invocable) engine).getInterface(Runnable.class);
    Callable<?> declaring = ((Invocable) engine).getInterface(Callable.class);
    assertThat(assertThrows(RunException.class, plain::run)).hasMessageContaining("by zero");
    assertThat(assertThrows(ScriptException.class, declaring::call))
        .hasMessageContaining("by zero");
  }
}
