package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.output;
import static io.mrawk.api.Scripts.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.Awk;
import io.mrawk.AwkArguments;
import io.mrawk.AwkExpression;
import io.mrawk.AwkFunction;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.AwkValue;
import io.mrawk.CompileException;
import io.mrawk.Diagnostic;
import io.mrawk.FileLocator;
import io.mrawk.RunException;
import io.mrawk.RunResult;
import io.mrawk.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingTest {
  @TempDir Path directory;

  @Test
  void oneProgramRunsOnManyThreads() {
    AwkProgram program =
        Awk.compile(Source.of("a", "BEGIN { for (i = 0; i < 20000; i++) if (i ~ /$/) sum += n }"));
    List<CompletableFuture<RunResult>> runs =
        IntStream.range(0, 8)
            .mapToObj(n -> program.newRun().variable("n", n))
            .map(run -> CompletableFuture.supplyAsync(run::execute, job -> new Thread(job).start()))
            .toList();
    for (int n = 0; n < runs.size(); n++) {
      assertThat(runs.get(n).join().variable("sum").asNumber()).isEqualTo(20000.0 * n);
    }
  }

  @Test
  void javaArraysAndCollectionsAreIndexedFromOne() {
    AwkRun run =
        run("BEGIN { print words[2], counts[1][1], length(set), set[1] }")
            .variable("words", new String[] {"a", "b"})
            .variable("counts", new int[][] {{7}})
            .variable("set", Set.of("x"));
    assertThat(output(run)).isEqualTo("b 7 1 x\n");
  }

  @Test
  void onlyALocaleInTheEnvironmentChangesHowTextIsCounted() {
    String script = "BEGIN { print length(\"é\") }";
    assertThat(output(run(script).environment(Map.of("A", "b")))).isEqualTo("1\n");
    assertThat(output(run(script).environment(Map.of("LANG", "C")))).isEqualTo("2\n");
  }

  @Test
  void aPathNamedWithADashIsNotStandardInput() {
    assertThat(failure(run("1").input("a\n").input(Path.of("-"))))
        .hasMessageContaining("cannot open");
  }

  @Test
  void aPathMayLieWithinAZipFile() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(directory.resolve("a.zip"), Map.of("create", true))) {
      Path entry = Files.writeString(zip.getPath("rows"), "a b\n");
      assertThat(output(run("{ print $2 }").input(entry))).isEqualTo("b\n");
    }
  }

  @Test
  void filesAreReadInOrderWhateverTheirNames() throws IOException {
    Path first = Files.writeString(directory.resolve("a=b"), "1\n");
    Path second = Files.writeString(directory.resolve("c"), "2\n");
    assertThat(output(run("{ print NR, FNR, $0 }").input(first).input(second)))
        .isEqualTo("1 1 1\n2 1 2\n");
  }

  @Test
  void theCallersStreamsStayOpen() {
    List<String> closed = new ArrayList<>();
    InputStream in =
        new ByteArrayInputStream("a\n".getBytes(UTF_8)) {
          @Override
          public void close() {
            closed.add("input");
          }
        };
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void close() {
            closed.add("output");
          }
        };
    run("""
        BEGIN { getline < "-"; close("-"); print > "/dev/stdout"; close("/dev/stdout")
                print > "/dev/stderr"; close("/dev/stderr") }
        """)
        .input(in)
        .output(out)
        .errors(out)
        .execute();
    assertThat(out.toString(UTF_8)).isEqualTo("a\na\n");
    assertThat(closed).isEmpty();
  }

  static Stream<Arguments> outputRecords() {
    return Stream.of(
        arguments("print 1; print \"\"; printf 2; printf 3", List.of("1", "", "23")),
        arguments("ORS = \"<>\"; print \"a\\nb\"; ORS = \";\"; print 2", List.of("a\nb", "2")),
        arguments("ORS = \"\"; print 1; print 2", List.of("1", "2")));
  }

  @ParameterizedTest
  @MethodSource
  void outputRecords(String statements, List<String> expected) {
    List<String> records = new ArrayList<>();
    run("BEGIN {" + statements + "}").outputRecords(records::add).execute();
    assertThat(records).isEqualTo(expected);
  }

  @Test
  void aQuotedNewlineStaysInItsCsvRecord() {
    List<String> records = new ArrayList<>();
    run("BEGIN { print \"a\\nb\", 1 }").csvOutput().outputRecords(records::add).execute();
    assertThat(records).containsExactly("\"a\nb\",1");
  }

  @Test
  void mapsAndListsAreArrays() {
    RunResult result =
        run("BEGIN { n = m[\"k\"][2] + m[7] + yes; split(\"x y\", words); t[\"a\"][\"b\"] = 1.5 }")
            .variable("m", Map.of("k", List.of(1, "20"), 7, 300))
            .variable("yes", true)
            .execute();
    assertThat(result.variable("n").asString()).isEqualTo("321");
    assertThat(result.variable("words").asList()).map(AwkValue::asString).containsExactly("x", "y");
    assertThat(result.variable("t").toJava()).isEqualTo(Map.of("a", Map.of("b", 1.5)));
    assertThat(result.variable("absent").isUnset()).isTrue();
    assertThat(result.variables()).containsOnlyKeys("n", "m", "yes", "words", "t");
    assertThatThrownBy(result.variable("t")::asList).hasMessageContaining("no element 1");
    assertThatThrownBy(result.variable("t")::asNumber).hasMessageContaining("is an array");
  }

  @Test
  void bytesThatAreNotUtf8SurviveTheRoundTrip() {
    AwkValue keys = run("BEGIN { a[\"\\377\"] = 1; a[\"\\376\"] = 2 }").execute().variable("a");
    assertThat(keys.asMap()).hasSize(2);
    assertThat(output(run("BEGIN { print a[\"\\376\"] }").variable("a", keys.toJava())))
        .isEqualTo("2\n");
  }

  @Test
  void aMapThatContainsItselfIsRefused() {
    Map<String, Object> map = new HashMap<>();
    map.put("self", List.of(map));
    assertThatThrownBy(() -> run("a").variable("a", map)).hasMessageContaining("contain itself");
  }

  @Test
  void arraysNestToAnyDepth() {
    String nest = "function nest(a, n) { a[0] = n; if (n) nest(a[1], n - 1) }";
    AwkValue deep = run(nest + "BEGIN { nest(a, 50000); asort(a, b) }").execute().variable("a");
    String depth = "function depth(a) { return 1 in a ? 1 + depth(a[1]) : 0 }";
    assertThat(output(run(depth + "BEGIN { print depth(a) }").variable("a", deep.toJava())))
        .isEqualTo("50000\n");
    assertThat(AwkValue.of(deep)).isEqualTo(deep);
  }

  @Test
  void javaFunctionsTakeScalarsAndArrays() {
    AwkRun run =
        run("BEGIN { a[1]; a[2]; f = \"size\"; print size(a, \"x\"), @f(a, 3), size(unused, 0) }")
            .function("size", given -> given.get(1).asString() + given.get(0).asMap().size());
    assertThat(output(run)).isEqualTo("x2 32 00\n");
  }

  @Test
  void aJavaFunctionsFailureHasItsPlaceAndCause() {
    IOException cause = new IOException("no route");
    RunException failure =
        failure(
            run("\n{ f() }")
                .input("a\n")
                .function(
                    "f",
                    given -> {
                      throw cause;
                    }));
    assertThat(failure).hasCause(cause).hasMessageContaining("at record 1");
    assertThat(failure.diagnostic().line()).isEqualTo(2);
  }

  @Test
  void aCompileErrorCarriesItsDiagnostic() {
    Diagnostic found =
        assertThrows(CompileException.class, () -> run("BEGIN {\n  x = 1 +* 2 }")).diagnostic();
    assertThat(List.of(found.source(), found.line(), found.code()))
        .isEqualTo(List.of("test.awk", 2, "AWK1001"));
  }

  @Test
  void expressionsSeeVariablesAndARecord() {
    AwkExpression expression = Awk.compileExpression("$2 * rate + 1");
    assertThat(expression.evaluate(Map.of("rate", 2)).asNumber()).isEqualTo(1);
    assertThat(
            expression
                .evaluate("a:21", run -> run.variable("FS", ":").variable("rate", 2))
                .asNumber())
        .isEqualTo(43);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "1; 2", "1, 2", "1 { print }", "BEGIN { }", "1\nfunction f() {}", "1 +"})
  void anExpressionIsNothingMore(String text) {
    assertThrows(CompileException.class, () -> Awk.compileExpression(text));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Awk.class,
        AwkArguments.class,
        AwkExpression.class,
        AwkFunction.class,
        AwkProgram.class,
        AwkRun.class,
        AwkSession.class,
        AwkValue.class,
        CompileException.class,
        Diagnostic.class,
        FileLocator.class,
        RunException.class,
        RunResult.class,
        Source.class
      })
  void noPublicSignatureNamesAnInternalType(Class<?> type) {
    assertThat(Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getConstructors())))
        // The Javadoc hides these, which serve our own driver and tasks.
        .filteredOn(member -> !List.of("facts", "plan", "runSplit").contains(member.getName()))
        .noneMatch(member -> member.toGenericString().matches(".*io\\.mrawk\\.[a-z].*"));
  }

  @Test
  void anAddedFileLeavesEarlierOperandsAsAssignments(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("y=2"), "a\n");
    AwkArguments arguments = AwkArguments.parse(List.of("{ print x, y, $0 }", "x=1"));
    FileLocator files = FileLocator.in(folder);
    AwkRun run = arguments.newRun(arguments.compile(files, Map.of()), files, folder);
    assertThat(output(run.input(folder.resolve("y=2")))).isEqualTo("1  a\n");
  }

  @Test
  void anAddedFileIsNoAssignment() {
    assertThat(failure(run("1").input(Path.of("x=1")))).hasMessageContaining("cannot open \"x=1\"");
  }

  @Test
  void oneEvaluationsRegexesDoNotBindTheNext() {
    AwkExpression matches = Awk.compileExpression("/^a.$/");
    assertThat(matches.evaluate("aé", run -> {}).asBoolean()).isTrue();
    assertThat(matches.evaluate("aé", AwkRun::charactersAsBytes).asBoolean()).isFalse();
    assertThat(matches.evaluate("Ab", run -> run.variable("IGNORECASE", 1)).asBoolean()).isTrue();
    assertThat(matches.evaluate("Ab", run -> {}).asBoolean()).isFalse();
  }

  @Test
  void aNumberTooLongForADoubleKeepsItsDigits() {
    AwkExpression both = Awk.compileExpression("id \" \" (id > 5)");
    for (Number id :
        List.of(
            1234567890123456789L,
            new BigInteger("123456789012345678901"),
            new BigDecimal("9007199254740993.50"))) {
      assertThat(both.evaluate(Map.of("id", id)).asString()).isEqualTo(id + " 1");
    }
    assertThat(AwkValue.of(9007199254740991L).toJava()).isEqualTo(9007199254740991.0);
  }

  @Test
  void aVariableThatTheScriptNeverNamesMayHaveAnyName() {
    assertThat(
            Awk.compileExpression("total")
                .evaluate(Map.of("index", 2, "length", 3, "total", 9))
                .asNumber())
        .isEqualTo(9);
    try (AwkSession session = run("{ n++ }").variable("split", 1).start()) {
      session.variable("index", 2);
      assertThat(session.variable("index").isUnset()).isTrue();
    }
  }
}
