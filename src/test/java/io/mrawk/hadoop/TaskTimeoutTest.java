package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A script lives for as long as it reads or prints, as under stock Streaming. */
@Timeout(120)
class TaskTimeoutTest {
  private static final String JOB = "-D mapreduce.task.timeout=1500 -files s.awk -input in ";

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      -mapper                    ; while (1) n++
      -mapper cat -reducer       ; while (getline < "missing") n++
      -mapper cat -combiner      ; system("sleep 600")
      """)
  void aSilentScriptFailsAtItsLine(String phase, String statement) throws IOException {
    JobResult result = run("{\n" + statement + "\n}", phase);
    assertThat(result.failure())
        .containsPattern("s.awk:2:\\d+: error: timed out")
        .contains("mapreduce.task.timeout");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ system(\"sleep 0.3\") }",
        "END { for (i = 0; i < 8; i++) { print i; \"sleep 0.3\" | getline; close(\"sleep 0.3\") } }",
        "END { system(\"for i in 1 2 3 4 5 6 7 8; do sleep 0.3; echo log >&2; done\") }"
      })
  void aSlowScriptThatGetsOnIsLeftAlone(String rules) throws IOException {
    assertThat(run(rules + " END { print \"done\" }", "-reducer NONE -mapper").text())
        .endsWith("done\t\n");
  }

  private JobResult run(String script, String phase) throws IOException {
    return new LocalJobs(directory)
        .file("in", "x\n".repeat(8))
        .file("s.awk", script)
        .run(JOB + phase + " 'awk -f s.awk'");
  }
}
