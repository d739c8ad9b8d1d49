package io.mrawk.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.run.CompiledScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A table gives the same rows and errors wherever threads and tasks cut it. */
class CutTablesTest {
  private static final String SUM = "{ print FNR, $\"name\"; s += $\"n\" } END { print NR, s }";

  @TempDir private Path directory;

  /** Each row has its number for {@code #}. */
  private static Arguments table(String options, String head, String row, String foot) {
    StringBuilder text = new StringBuilder(head);
    for (int i = 1; i <= 30; i++) {
      text.append(row.replace("#", Integer.toString(i)));
    }
    return Arguments.of(options, (text + foot).replace('\'', '"'));
  }

  static Stream<Arguments> tables() {
    String csv = "--csv --header";
    return Stream.of(
        table(csv, "\n\nname,n\n", "\n'a\n\nb',#\n,\n", ""),
        table(csv, "sep=;\r\nName;N\r\n", "'a;b';#\r\n", "\r\n"),
        table(csv, "name;n\n", "'a,\nb';#\n", ""),
        table(csv, "name,n\r", "'a\rb',#\r", ""),
        table(csv, "name, n\n", "a, '#'\n", ""),
        table(csv + " --comment %", "%'\nname,n\n", "a,#\n%',\n", "%"),
        table(csv + " --backslash-escapes", "name,n\n", "'a\\'\nb,9',#\n", ""),
        table("--header -F\\t", "name\tn\r\n", "a b\t#\r\n\r\n", ""),
        table("--jsonl", "", "{'name':'a','n':#}", ""),
        table("--jsonl", "\n", "{'name':'a','n':#} {'n':0}\r\n\n", ""),
        table("--jsonl", "", "{\n 'name':\n 'a',\n 't': [\n{\n},\n1,\n[]\n],\n 'n': #\n}\n", ""),
        table("--jsonl", "[\n", "{'name':'a','n':#},\n", "{}\n]\n"),
        table("-v INPUTMODE=jsonl", "", "{\n'n':#}\n", ""));
  }

  private SplitTrial trial(String options, String program, String text) throws IOException {
    Path file = Files.writeString(directory.resolve("table"), text);
    return new SplitTrial(List.of(options.split(" ")), program, List.of(file));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void everyCutGivesTheSameRows(String options, String text) throws IOException {
    SplitTrial trial = trial(options, SUM.replace("FNR, ", "").replace("NR, ", ""), text);
    CompiledScript script = trial.compile();
    SplitTrial.Result whole = trial.onThreads(script, 1, 1);
    assertThat(whole.ending()).isEqualTo("exit 0");
    assertThat(whole.output()).endsWith("\n465\n");
    for (int bytes : new int[] {1, 2, 3, 7, 13, 64}) {
      assertThat(trial.onThreads(script, 3, bytes)).as("chunks of %d", bytes).isEqualTo(whole);
      assertThat(trial.asJob(script, false, bytes, 0)).as("splits of %d", bytes).isEqualTo(whole);
    }
  }

  /**
   * Any byte may be lost. What is then an error must be the same one on threads, and fail a job.
   */
  @ParameterizedTest
  @MethodSource("tables")
  void damageHasTheSameEffectAtEveryCut(String options, String text) throws IOException {
    for (int lost = text.length() / 2; lost < text.length() / 2 + 24; lost++) {
      String damaged = text.substring(0, lost) + text.substring(lost + 1);
      SplitTrial trial = trial(options, SUM, damaged);
      CompiledScript script = trial.compile();
      assertThat(trial.onThreads(script, 3, 11))
          .as(damaged)
          .isEqualTo(trial.onThreads(script, 1, 1));
      trial = trial(options, "{ s += $\"n\"; n++ } END { print n, s }", damaged);
      script = trial.compile();
      SplitTrial.Result whole = trial.onThreads(script, 1, 1);
      SplitTrial.Result job = trial.asJob(script, false, 29, 0);
      assertThat(job.output()).as(damaged).isEqualTo(whole.output());
    }
  }
}
