package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.output;
import static io.mrawk.api.Scripts.run;
import static io.mrawk.api.Scripts.trusted;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import io.mrawk.FileLocator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The extensions keep to a run's grants and limits, and a failed edit loses nothing. */
class ExtensionSafetyTest {
  private static final String IN_PLACE = "@include \"inplace\"\n";

  @TempDir Path directory;
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    file = Files.writeString(directory.resolve("data"), "1\n0\n");
  }

  private void assertUntouched() throws IOException {
    assertThat(file).hasContent("1\n0\n");
    try (Stream<Path> files = Files.list(directory)) {
      assertThat(files).containsExactly(file);
    }
    assertThat(Leftovers.in(directory)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          { printf "%99999d", 1 / $1 }                      => division by zero
          { print 1 / $1 | "sort" }                         => division by zero
          ENDFILE { missing() }                             => no function is named
          { inplace::suffix = "/x"; print }                 => Not a directory
          { inplace::begin(FILENAME, "") }                  => before the edit of
          { print; stop(); while (1) continue }             => cancelled
          """)
  void aFailedEditLeavesOnlyTheOriginal(String script, String message) throws IOException {
    AwkRun run = trusted(IN_PLACE + script, directory).input(file);
    run.function(
        "stop",
        arguments -> {
          run.cancel();
          return 0;
        });
    assertThat(failure(run)).hasMessageContaining(message);
    assertUntouched();
  }

  @Test
  void theOriginalStaysWholeWhileItIsEdited() {
    String script = IN_PLACE + "{ print 7; fflush(); seen = seen look() }";
    AwkRun run =
        trusted(script, directory)
            .input(file)
            .function("look", arguments -> Files.readString(file));
    assertThat(run.execute().variable("seen").asString()).isEqualTo("1\n0\n1\n0\n");
    assertThat(file).hasContent("7\n7\n");
  }

  @Test
  void anInputMayBeReadButNotEdited() throws IOException {
    String reads =
        "@load \"readfile\"; @load \"filefuncs\"; END { print length(readfile(FILENAME)), stat(FILENAME, s) }";
    assertThat(output(run(reads).input(file))).isEqualTo("4 0\n");
    assertThat(failure(run(IN_PLACE + "{}").input(file))).hasMessageContaining("may not open");
    assertUntouched();
  }

  @Test
  void aConfinedScriptStaysWithinItsDirectory() throws IOException {
    Path inner = Files.createDirectories(directory.resolve("granted/inner"));
    String script =
        """
        @load "filefuncs"; @load "readfile"; @load "inplace"
        BEGIN {
          print chdir(".."), chdir("inner"), chdir("../.."), stat("../../data", s)
          print length(readfile("../../data")), inplace::begin("../../data", ""), ERRNO
        }
        """;
    assertThat(output(run(script).allowFiles(FileLocator.confinedTo(inner.getParent()))))
        .startsWith("-1 0 -1 -1\n0 -1 It is outside");
  }

  @Test
  void chdirGrantsNothingAndMovesOnlyItsOwnRun() throws IOException {
    Files.createDirectory(directory.resolve("inner"));
    String script =
        "@load \"filefuncs\"; BEGIN { print stat(\"data\", s), chdir(\"inner\"), stat(\"data\", s) }";
    assertThat(List.of(output(trusted(script, directory)), output(trusted(script, directory))))
        .containsOnly("0 0 -1\n");
    assertThat(
            failure(run(script + "BEGIN { system(\":\") }").allowFiles(FileLocator.in(directory))))
        .hasMessageContaining("may not run");
  }

  @Test
  void aSleepingRunCanBeStopped() {
    AwkRun run = run("@load \"time\"; BEGIN { sleep(1e30) }").timeout(Duration.ofMillis(50));
    assertThat(failure(run).isTimedOut()).isTrue();
    assertThat(Leftovers.threads()).isEmpty();
  }

  @Test
  void readfileCountsTowardsTheMemoryLimit() throws IOException {
    Files.write(file, new byte[8 << 20]);
    AwkRun run = trusted("@load \"readfile\"; BEGIN { readfile(\"data\") }", directory);
    assertThat(failure(run.maxMemory(2 << 20))).hasMessageContaining("maxMemory");
  }
}
