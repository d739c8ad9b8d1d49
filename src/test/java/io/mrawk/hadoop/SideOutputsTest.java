package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Side outputs and bad records, which both are files that a task adds to the job's output. */
class SideOutputsTest {
  private static final String PACKED_BY =
      "-D mapreduce.output.fileoutputformat.compress=true -D mapreduce.output.fileoutputformat.compress.codec=";
  private static final String LARGE_AND_SMALL =
      """
      /wed/ { large = "output/large"; small = "output/small"
              print "first" > large; print "first" > small; fflush()
              for (i = 1; i <= 5000; i++) printf "%999d\\n", i > large
              close(large); close(small); print "more" >> large; print "more" >> small }""";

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

  @Test
  void eachTaskWritesItsOwnFileUnderAName() throws IOException {
    assertThat(run("", "{ f = \"output/day=\" $1 \"/rows\"; print $2 >> f; close(f) }").extras())
        .containsOnly(
            Map.entry("day=mon/rows-m-00000", "2\n0\n"),
            Map.entry("day=tue/rows-m-00000", "0\n"),
            Map.entry("day=tue/rows-m-00001", "4\n"),
            Map.entry("day=wed/rows-m-00001", "0\n"));
  }

  @Test
  void aNameThatWasClosedLongAgoGoesOnInAnotherFileOrStartsAfresh() throws IOException {
    Map<String, String> files =
        run(
                "",
                """
        /wed/ { for (round = 1; round <= 2; round++) for (i = 0; i < 40; i++) { print round >> ("output/" i); close("output/" i) }
                print 3 > "output/1" }""")
            .extras();
    assertThat(files)
        .containsEntry("0-m-00001", "1\n")
        .containsEntry("0-m-00001-00002", "2\n")
        .containsEntry("1-m-00001", "3\n")
        .hasSize(79);
  }

  /** The large file is ended when it is closed, so that its encoder's memory is free again. */
  @Test
  void aClosedFileKeepsNoLargeEncoder() throws IOException {
    Map<String, String> files =
        run(PACKED_BY + "io.mrawk.hadoop.codec.ZstdCodec", LARGE_AND_SMALL).extras();

    assertThat(files)
        .containsOnlyKeys("large-m-00001.zst", "large-m-00001-00002.zst", "small-m-00001.zst")
        .containsEntry("large-m-00001-00002.zst", "more\n")
        .containsEntry("small-m-00001.zst", "first\nmore\n");
    assertThat(files.get("large-m-00001.zst"))
        .startsWith("first\n ")
        .endsWith(" 5000\n")
        .hasSize(5_000_006);
  }

  @Test
  void aClosedFileGoesOnIfItsEncoderIsSmall() throws IOException {
    assertThat(run(PACKED_BY + "org.apache.hadoop.io.compress.GzipCodec", LARGE_AND_SMALL).extras())
        .containsOnlyKeys("large-m-00001.gz", "small-m-00001.gz");
  }

  @Test
  void closedFilesHoldOnlySoMuchText() throws IOException {
    String script =
        """
        /wed/ { for (i = 1; i <= 12; i++) { printf "%3000000s", "" > ("output/" i); close("output/" i) }
                print "more" >> "output/1"; print "more" >> "output/12" }""";

    assertThat(run(PACKED_BY + "io.mrawk.hadoop.codec.ZstdCodec", script).extras().keySet())
        .contains("1-m-00001-00002.zst")
        .hasSize(13);
  }

  @Test
  void aFileWithAnotherRelativeNameIsCommittedToo() throws IOException {
    jobs.file("all", "earlier\n");

    assertThat(
            run("", "{ print $1 >> \"all\"; print $2 > \"./last\"; close(\"./last\") }").extras())
        .containsOnly(
            Map.entry("_files/all-m-00000", "mon\ntue\nmon\n"),
            Map.entry("_files/all-m-00001", "tue\nwed\n"),
            Map.entry("_files/last-m-00000", "0\n"),
            Map.entry("_files/last-m-00001", "0\n"));
    assertThat(jobs.read("all")).isEqualTo("earlier\nmon\ntue\nmon\ntue\nwed\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void aFileThatIsReadBackIsNotCommitted(String mapsAtOnce) throws IOException {
    jobs.file("names", "wednesday\n");
    JobResult result =
        run(
            "-D mapreduce.local.map.tasks.maximum=" + mapsAtOnce,
            """
            BEGIN { table = "names"; getline name < table; scratch = "rows" }
            { print $1 > scratch; print $1 > "kept" }
            END { close(scratch); getline first < ("./" scratch); print first, name }""");

    assertThat(result.text()).isEqualTo("mon wednesday\t\ntue wednesday\t\n");
    assertThat(result.extras())
        .containsOnly(
            Map.entry("_files/kept-m-00000", "mon\ntue\nmon\n"),
            Map.entry("_files/kept-m-00001", "tue\nwed\n"));
  }

  @Test
  void aScriptThatRunsACommandKeepsItsFilesToItself() throws IOException {
    JobResult result =
        run("", "{ print $1 > \"rows\" } END { close(\"rows\"); system(\"tail -n 1 rows\") }");

    assertThat(result.text()).isEqualTo("mon\t\nwed\t\n");
    assertThat(result.extras()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "logs//day/x.txt, logs/day/x.txt",
    "12:30, 12%3A30",
    "12%3A30, 12%253A30",
    "in/../_x, in/%2E./%5Fx",
    "no/../../../x, no/%2E./%2E./%2E./x",
    "no/\\377\\t, no/%FF%09"
  })
  void anyRelativeNameStaysWithinTheDirectory(String name, String committed) throws IOException {
    assertThat(run("", "/wed/ { print $1 > \"" + name + "\" }").extras())
        .containsOnly(Map.entry("_files/" + committed + "-m-00001", "wed\n"));
  }

  @Test
  void aProgramsEndMayPrintAFile() throws IOException {
    jobs.file("p.awk", "END { print NR > \"count\" }");

    assertThat(jobs.run("-files p.awk -input in -program 'awk -f p.awk'").extras())
        .containsOnly(Map.entry("_files/count-r-00000", "5\n"));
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
    Map<String, String> files = result.extras();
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

  /** The local runner goes on with the other maps, as a cluster does if it tolerates failures. */
  @Test
  void aFailedTasksBadRecordsDoNotCountAgainstTheOthers() throws IOException {
    jobs.file("in/a", "first 0\nfirst 0\n").file("in/b", "b 0\nb 0\n").file("in/c", "c 0\n");
    JobResult result =
        jobs.run(
            "-D mrawk.bad.records.max=3 -D mapreduce.job.maps=1 -D mapreduce.local.map.tasks.maximum=1"
                + " -D mapreduce.fileoutputcommitter.algorithm.version=2"
                + " -input in -mapper 'awk {print(1/$2)}' -reducer NONE");

    assertThat(result.failure()).contains("the job has met 4 bad records");
    assertThat(result.output().resolve("_bad-records").toFile().list())
        .containsOnly("part-m-00000", "part-m-00002");
  }

  @ParameterizedTest
  @CsvSource({"2, the job has met 3 bad records", "1, division by zero", "many, as a number"})
  void theAllowanceIsForTheWholeJob(String allowance, String message) throws IOException {
    assertThat(run("-D mrawk.bad.records.max=" + allowance, "{ print 1 / $2 }").failure())
        .contains(message);
  }
}
