package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.output;
import static io.mrawk.api.Scripts.run;
import static io.mrawk.api.Scripts.trusted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.Awk;
import io.mrawk.AwkArguments;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.FileLocator;
import io.mrawk.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrantsTest {
  @TempDir Path directory;

  static Stream<String> routes() {
    return Stream.of(
        "BEGIN { ARGV[ARGC++] = file } { print }",
        "BEGIN { SYMTAB[\"ARGC\"] = 2; ARGV[1] = file; getline; print }",
        "BEGIN { getline < file; print }",
        "BEGIN { getline < \"/dev/fd/999\" }",
        "BEGIN { print > file }",
        "BEGIN { printf \"x\" >> file }",
        "BEGIN { print > \"/dev/fd/999\" }",
        "BEGIN { print | (\"cat > \" file) }",
        "BEGIN { (\"cat \" file) | getline; print }",
        "BEGIN { print |& (\"cat > \" file) }",
        "BEGIN { (\"cat \" file) |& getline; print }",
        "BEGIN { system(\"cat \" file) }",
        "@load \"readfile\"; BEGIN { print readfile(file) }",
        "@load \"filefuncs\"; BEGIN { print stat(file, facts) }",
        "@load \"filefuncs\"; BEGIN { print chdir(file) }",
        "@load \"inplace\"; BEGIN { print inplace::begin(file, \"\") }",
        "BEGIN { f = \"system\"; @f(\"cat \" file) }",
        "BEGIN { f = \"awk::system\"; @f(\"cat \" file) }");
  }

  private AwkRun sandboxed(String... words) {
    AwkArguments arguments = AwkArguments.parse(List.of(words)).sandboxed();
    FileLocator files = FileLocator.in(directory);
    return arguments.newRun(arguments.compile(files, Map.of()), files, directory);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void everyRouteIsClosedByDefaultAndInASandbox(String script) throws IOException {
    Path file = Files.writeString(directory.resolve("kept"), "kept\n");
    for (AwkRun run : List.of(run(script), sandboxed(script))) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      assertThat(failure(run.variable("file", file).output(out))).hasMessageContaining("may not");
      assertThat(out.size()).isZero();
    }
    assertThat(file).hasContent("kept");
  }

  @Test
  void oneGrantDoesNotImplyAnother() throws IOException {
    Path file = Files.writeString(directory.resolve("in"), "a\n");
    assertThat(failure(run("{ print > FILENAME }").input(file))).hasMessageContaining("may not");
    assertThat(failure(run("BEGIN { system(\":\") }").allowFiles(FileLocator.in(directory))))
        .hasMessageContaining("may not run");
    assertThat(failure(run("BEGIN { getline < \"in\" }").allowCommands(directory)))
        .hasMessageContaining("may not open");
  }

  @Test
  void theEnvironmentIsAGrant() {
    String script = "BEGIN { print length(ENVIRON), \"pid\" in PROCINFO }";
    Map<String, String> given = Map.of("A", "b");
    assertThat(output(run(script))).isEqualTo("0 0\n");
    assertThat(output(run(script).environment(given))).isEqualTo("1 0\n");
    assertThat(output(sandboxed(script).environment(given))).isEqualTo("0 0\n");
    assertThat(output(trusted("BEGIN { system(\"echo $HOME$A\") }", directory).environment(given)))
        .isEqualTo("b\n");
  }

  @Test
  void aSandboxReadsItsOperands() throws IOException {
    Files.writeString(directory.resolve("in"), "a\n");
    assertThat(output(sandboxed("{ print v $0 }", "v=1", "in"))).isEqualTo("1a\n");
  }

  @Test
  void includingIsAGrant() throws IOException {
    Files.writeString(directory.resolve("lib.awk"), "function f() { return 7 }");
    String script = "@include \"lib\"\nBEGIN { print f() }";
    assertThatThrownBy(() -> run(script)).hasMessageContaining("may not include");
    assertThatThrownBy(() -> sandboxed(script)).hasMessageContaining("may not include");
    AwkProgram program = Awk.compile(FileLocator.confinedTo(directory), Source.of("a", script));
    assertThat(output(program.newRun())).isEqualTo("7\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../out", "up/out", "dangling", "absent/../../out", "up/in/../out"})
  void aConfinedScriptStaysInItsDirectory(String name) throws IOException {
    Path inner = Files.createDirectory(directory.resolve("in"));
    Files.createSymbolicLink(inner.resolve("up"), directory);
    Files.createSymbolicLink(inner.resolve("dangling"), directory.resolve("out"));
    AwkRun run = run("BEGIN { print 1 > \"ok\"; print > name }").variable("name", name);
    assertThat(failure(run.allowFiles(FileLocator.confinedTo(inner)))).hasMessageContaining(name);
    assertThat(inner.resolve("ok")).hasContent("1");
    assertThat(directory.resolve("out")).doesNotExist();
  }
}
