package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares whole jobs with what stock Streaming wrote for them. */
class RecordedJobsTest {
  private static final Path JOBS = Path.of("src/test/resources/jobs");
  private static final String HADOOP_GROUPS = "(File .*|Map-Reduce Framework|Shuffle Errors)/.*";

  @TempDir private Path directory;

  static Stream<String> jobs() {
    return Stream.of(JOBS.toFile().listFiles(File::isDirectory)).map(File::getName).sorted();
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void replays(String name) throws IOException {
    replay(name, "");
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void replaysOnHadoopsOwnPaths(String name) throws IOException {
    replay(name, "-D mrawk.fast=false -D mapreduce.task.io.sort.mb=1 ");
  }

  /** The recorded inputs fit any buffer, so this one is made here. Each key is in every spill. */
  @ParameterizedTest(name = "mrawk.fast={0}")
  @ValueSource(booleans = {true, false})
  void aJobThatSpillsAndMergesLosesNothing(boolean fast) throws IOException {
    int records = 60_000;
    StringBuilder input = new StringBuilder();
    Map<String, Long> sums = new TreeMap<>();
    for (int i = 0; i < records; i++) {
      String key = "key" + i * 7919 % 1009;
      input.append(key).append(' ').append(i).append('\n');
      sums.merge(key, (long) i, Long::sum);
    }
    JobResult result =
        new LocalJobs(directory)
            .file("in", input.toString())
            .file("pad.awk", "{ printf \"%s\\t%0100d\\n\", $1, $2 }")
            .file(
                "sum.awk",
                """
                NR > 1 && $1 != key { print key "\\t" sum; sum = 0 }
                { key = $1; sum += $2 }
                END { print key "\\t" sum }
                """)
            .run(
                """
                -D mrawk.fast=%s -D mapreduce.task.io.sort.mb=1 -D mapreduce.task.io.sort.factor=2
                -files pad.awk,sum.awk -input in -mapper 'awk -f pad.awk' -reducer 'awk -f sum.awk'
                """
                    .formatted(fast));

    assertThat(result.text().lines())
        .containsExactlyElementsOf(
            sums.entrySet().stream().map(sum -> sum.getKey() + "\t" + sum.getValue()).toList());
    // One spill and the reducer's copy of it would count each record twice at most.
    assertThat(result.counters().get("Map-Reduce Framework/Spilled Records"))
        .isGreaterThan(3L * records);
  }

  private void replay(String name, String options) throws IOException {
    Path job = JOBS.resolve(name);
    FileUtils.copyDirectory(job.toFile(), directory.toFile());
    String marks = Files.exists(job.resolve("marks")) ? Files.readString(job.resolve("marks")) : "";
    String args = Files.readString(job.resolve("args")).replaceFirst("#.*\n", "");

    JobResult result =
        new LocalJobs(directory).run(options + args + " -cmdenv LC_ALL=C.UTF-8 -cmdenv TZ=UTC");

    if (!marks.contains("forks")) {
      assertThat(result.log()).doesNotContain(": forks");
    }
    if (marks.contains("fails")) {
      assertThat(result.failure())
          .contains("Running job: job_")
          .containsSubsequence(Files.readAllLines(job.resolve("expected/failure")));
      return;
    }
    Map<String, String> actual = new TreeMap<>(result.parts());
    if (!ownCounters(result).isEmpty()) {
      actual.put("counters", ownCounters(result));
    }
    Map<String, String> expected = new TreeMap<>();
    for (File file : job.resolve("expected").toFile().listFiles()) {
      expected.put(file.getName(), Files.readString(file.toPath(), ISO_8859_1));
    }
    if (marks.contains("unordered")) {
      actual.replaceAll((part, text) -> sorted(text));
      expected.replaceAll((part, text) -> sorted(text));
    }
    assertThat(actual).isEqualTo(expected);
  }

  private static String ownCounters(JobResult result) {
    return result.counters().entrySet().stream()
        .filter(counter -> !counter.getKey().matches(HADOOP_GROUPS))
        .map(counter -> counter.toString().replaceFirst("/", "\t") + "\n")
        .collect(Collectors.joining());
  }

  private static String sorted(String text) {
    return text.lines().sorted().collect(Collectors.joining("\n"));
  }
}
