package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.profile.Profile;
import io.mrawk.run.CompiledScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A profile's counts are those of one thread, however the script's work is divided. */
class ProfileCountsTest {
  private static final int TRIALS = Integer.getInteger("differential.trials", 60);

  @TempDir private Path directory;

  @Test
  void generatedScriptsCountAlikeOnThreads() throws IOException {
    Grammar grammar = new Grammar("splitting.txt");
    Random random = new Random(Long.getLong("differential.seed", 1));
    int compared = 0;
    for (int i = 0; i < TRIALS; i++) {
      SplitTrial trial =
          trial(
              grammar.generate(i % 2 == 0 ? "splitting-program" : "carried-program", random),
              grammar.generate("exact-rows", random));
      CompiledScript script = trial.compile().profiled();
      SplitTrial.Result plain = trial.onThreads(trial.compile(), 1, 1);
      trial.runs().clear();
      assertThat(trial.onThreads(script, 1, 1)).as(trial.describe()).isEqualTo(plain);
      String expected = takeCounts(trial, script);
      if (plain.ending().startsWith("exit")) {
        trial.onThreads(script, 3, 1 + random.nextInt(24));
        assertThat(takeCounts(trial, script)).as(trial.describe()).isEqualTo(expected);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(TRIALS / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$2 > 3 { s[f($1)] += $2 }",
        "{ last[f($1)] = last[f($1)] / 2 + g($2) + g($2) }",
        "{ if (!seen[f($1)]++) print; else if (g($2) > 8) next; else print 0 }"
      })
  void aJobCountsEachRecordOnce(String rules) throws IOException {
    SplitTrial trial =
        trial(rules + "\nfunction f(x) { return x x }\nfunction g(x) { return 2 * x }", rows());
    CompiledScript script = trial.compile().profiled();
    trial.onThreads(script, 1, 1);
    String expected = takeCounts(trial, script);

    trial.onThreads(script, 3, 16);
    assertThat(takeCounts(trial, script)).isEqualTo(expected);
    for (int reducers : new int[] {0, 3}) {
      assertThat(script.plan(reducers == 0 ? Way.ONE_REDUCER : Way.BY_KEY, false).obstacle())
          .isNull();
      assertThat(trial.asJob(script, false, 50, reducers).ending()).isEqualTo("exit 0");
      assertThat(takeCounts(trial, script)).isEqualTo(expected);
    }
  }

  @Test
  void aChunkThatIsRunAgainCountsOnce() throws IOException {
    SplitTrial trial =
        trial(
            """
            $2 % 2 == 0 {
              if ($1 == "k0") n[$1]++
              else if ($1 == "k1")
                for (i = 0; i < 3; i++)
                  n[i] += 2
            }
            /^k9/; $2 == 149 { exit }
            """,
            rows());
    CompiledScript script = trial.compile().profiled();
    trial.onThreads(script, 3, 64);

    assertThat(takeCounts(trial, script))
        .isEqualTo(
            """
            count matched time line <command line>
            150 75 1 $2 % 2 == 0 {
            75 2 if ($1 == "k0") n[$1]++
            50 3 else if ($1 == "k1")
            25 4 for (i = 0; i < 3; i++)
            75 5 n[i] += 2
            6 }
            150 0 7 /^k9/;
            150 1 7 $2 == 149 { exit }

            """);
    assertThat(new String(lastReport, UTF_8)).endsWith("largest arrays\n           4  n\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete seen", "split(\"\", seen)"})
  void anArrayThatIsEmptiedHasItsLargestSize(String emptying) throws IOException {
    SplitTrial trial = trial("{ seen[$2] = 1 } END { " + emptying + " }", rows());
    CompiledScript script = trial.compile().profiled();
    trial.onThreads(script, 1, 1);
    takeCounts(trial, script);

    assertThat(new String(lastReport, UTF_8)).endsWith(" 200  seen\n");
  }

  private byte[] lastReport = {};

  private static String rows() {
    return IntStream.range(0, 200)
        .mapToObj(i -> "k" + i % 3 + " " + i + "\n")
        .collect(Collectors.joining());
  }

  private SplitTrial trial(String program, String rows) throws IOException {
    return new SplitTrial(
        List.of("-b"), program, List.of(Files.writeString(directory.resolve("in"), rows)));
  }

  /** The listing of all runs since the last call, without its times. */
  private String takeCounts(SplitTrial trial, CompiledScript script) {
    Profile sum = new Profile(script.facts());
    trial.runs().forEach(run -> sum.add(run.profile().toBytes()));
    trial.runs().clear();
    lastReport = sum.report();
    return new String(lastReport, UTF_8)
        .replaceFirst("(?m)^.*\\(reading records(?s).*", "")
        .replaceAll("\\d+\\.\\d%", "")
        .replaceAll("(?m)^ +| +(?= )", "");
  }
}
