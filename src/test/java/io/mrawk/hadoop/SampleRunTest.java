package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleRunTest {
  @TempDir Path directory;
  private LocalJobs jobs;
  private String printed = "";

  @BeforeEach
  void writeInput() throws IOException {
    jobs = new LocalJobs(directory);
    for (int file = 0; file < 8; file++) {
      jobs.file("in/" + file, ("f" + file + "\n").repeat(file == 2 ? 1 : 100 + file));
    }
    jobs.file("count.awk", "{ n[$1]++ } END { for (k in n) print k \"=\" n[k] }");
  }

  /** Runs a job that must leave the directory as it was. */
  private JobResult sample(String options) throws IOException {
    Map<Path, String> before = files();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream terminal = System.out;
    try {
      System.setOut(new PrintStream(output, true, UTF_8));
      JobResult result = jobs.run(options);
      printed = output.toString(UTF_8).replace("\t\n", "\n");
      assertThat(files()).as(result.log()).isEqualTo(before);
      return result;
    } finally {
      System.setOut(terminal);
    }
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.toList()) {
        files.put(file, Files.isDirectory(file) ? "" : Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-D mapreduce.framework.name=yarn -mapper 'awk 1' -reducer 'awk -f count.awk'",
        "-D mrawk.fast=false -mapper 'awk 1' -reducer 'awk -f count.awk' -numReduceTasks 3",
        "-mapper cat -reducer 'awk -f count.awk' -outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat",
        "-D mapreduce.output.fileoutputformat.compress=true -program 'awk -f count.awk'",
        "-program 'awk -f count.awk' -numReduceTasks 2"
      })
  void aFewInputsShareTheRecords(String options) throws IOException {
    JobResult result = sample(options + " -input in -sample 31");
    assertThat(printed.lines())
        .as(result.log())
        .containsExactlyInAnyOrder("f0=10", "f2=1", "f4=10", "f6=10");
    assertThat(result.counters()).containsEntry("Map-Reduce Framework/Map input records", 31L);
  }

  @Test
  void shortInputsAreJoinedByMoreAndRowsStayWhole() throws IOException {
    for (int file = 0; file < 8; file++) {
      jobs.file("short/" + file, "name\nrow\n");
    }
    sample("-input short -mapper 'awk --csv --header 1' -sample 6");
    assertThat(printed).isEqualTo("row\n".repeat(6));
    jobs.file("long.csv", "name\n" + "\"a\nb\"\n".repeat(9));
    sample("-input long.csv -program 'awk --csv --header 1' -sample 2");
    assertThat(printed).isEqualTo("\"a\nb\"\n".repeat(2));
  }

  @Test
  void otherFilesArePrintedAndNotKept() throws IOException {
    jobs.file("old", "kept\n")
        .file(
            "m.awk",
            "{ print > \"output/side.gz\"; print 2 > \"old\"; print 3 > \"%s/new\" }"
                .formatted(directory));
    assertThat(sample("-input in/0 -mapper 'awk -f m.awk' -sample 1").log())
        .containsSubsequence("==> _files/old-m-00000 <==", "==> side.gz-m-00000.gz <==");
    assertThat(printed).isEqualTo("2\nf0\n");
    jobs.file("m.awk", "{ print >> \"old\"; close(\"old\"); system(\"cat old; touch new\") }");
    sample("-input in/0 -mapper 'awk -f m.awk' -reducer NONE -sample 1");
    assertThat(printed).isEqualTo("kept\nf0\n");
  }

  @Test
  void aSampleCanBeTraced(@TempDir Path trace) throws IOException {
    sample("-input in/0 -mapper 'awk 1' -sample 2 --trace " + trace);
    assertThat(trace.resolve("map-00000")).content().isEqualTo("[f0]\t\n".repeat(2));
    assertThat(trace.resolve("reduce-00000")).content().hasLineCount(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "ten", ""})
  void theSizeMustBeANumber(String size) throws IOException {
    assertThat(sample("-input in -mapper cat -sample " + size).refusal())
        .contains("a number of records");
  }
}
