package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Side outputs and bad records, which both are files that a task adds to the job's output. */
class SideOutputsTest {
  private LocalJobs jobs;

  @BeforeEach
  void writeInput(@TempDir Path directory) throws IOException {
    jobs =
        new LocalJobs(directory)
            .file("in/a", "mon 2\r\ntue 0\r\nmon 0\r\n")
            .file("in/b", "tue 4\nwed 0\n");
  }

  private JobResult run(String properties, String mapper) throws IOException {
    return jobs.file("m.awk", mapper)
        .run(
            "-D mapreduce.job.maps=1 "
                + properties
                + " -files m.awk -input in -mapper 'awk -f m.awk' -reducer 'awk 1'");
  }

  private static Map<String, String> extras(JobResult result) throws IOException {
    assertThat(result.status()).as(result.log()).isZero();
    Map<String, String> extras = new TreeMap<>();
    try (Stream<Path> files = Files.walk(result.output())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = result.output().relativize(file).toString();
        if (!name.matches("part-.*|_SUCCESS|.*\\.crc")) {
          extras.put(name, Files.readString(file));
        }
      }
    }
    return extras;
  }

  @Test
  void eachTaskWritesItsOwnFileUnderAName() throws IOException {
    assertThat(extras(run("", "{ f = \"output/day=\" $1 \"/rows\"; print $2 >> f; close(f) }")))
        .containsOnly(
            Map.entry("day=mon/rows-m-00000", "2\n0\n"),
            Map.entry("day=tue/rows-m-00000", "0\n"),
            Map.entry("day=tue/rows-m-00001", "4\n"),
            Map.entry("day=wed/rows-m-00001", "0\n"));
  }

  @Test
  void aNameThatWasClosedLongAgoGoesOnInAnotherFileOrStartsAfresh() throws IOException {
    Map<String, String> files =
        extras(
            run(
                "",
                """
        /wed/ { for (round = 1; round <= 2; round++) for (i = 0; i < 40; i++) { print round >> ("output/" i); close("output/" i) }
                print 3 > "output/1" }"""));
    assertThat(files)
        .containsEntry("0-m-00001", "1\n")
        .containsEntry("0-m-00001-00002", "2\n")
        .containsEntry("1-m-00001", "3\n")
        .hasSize(79);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/../../x", "/x", "", "_SUCCESS", "a:b"})
  void aNameFromDataCannotLeaveTheDirectory(String name) throws IOException {
    assertThat(run("", "{ print > (\"output/\" \"" + name + "\") }").failure())
        .contains("m.awk:1:", "side output's name");
  }

  @Test
  void badRecordsAreSetAsideAndCounted() throws IOException {
    JobResult result =
        run("-D mrawk.bad.records.max=3", "{ print $1; print $1 > \"output/good\"; x = 1 / $2 }");
    Map<String, String> files = extras(result);
    assertThat(result.text()).isEqualTo("mon\t\ntue\t\n");
    assertThat(files)
        .containsEntry("good-m-00000", "mon\n")
        .containsEntry("good-m-00001", "tue\n")
        .hasSize(4);
    assertThat(files.get("_bad-records/part-m-00000").replaceAll("file:.*/in/", ""))
        .isEqualTo(
            "a, byte 7\tm.awk:1:39: division by zero\ttue 0\na, byte 14\tm.awk:1:39: division by zero\tmon 0\n");
    assertThat(result.counters()).containsEntry("mrawk/Bad records", 3L);
  }

  @ParameterizedTest
  @CsvSource({"2, the job has met 3 bad records", "1, division by zero", "many, as a number"})
  void theAllowanceIsForTheWholeJob(String allowance, String message) throws IOException {
    assertThat(run("-D mrawk.bad.records.max=" + allowance, "{ print 1 / $2 }").failure())
        .contains(message);
  }
}
