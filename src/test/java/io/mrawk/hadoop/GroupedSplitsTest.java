package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Splits that share a task give the files and counters that their own tasks would. */
class GroupedSplitsTest {
  private static final String GROUPED = "-D mrawk.group.splits=true ";
  private static final String JOB =
      "-D fs.local.block.size=40 -files m.awk -input in -mapper 'awk -f m.awk' ";
  private static final String SHARING = "splits may share a task";

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeInput() throws Exception {
    jobs =
        new LocalJobs(directory)
            .file("in/empty", "")
            .file(
                "m.awk",
                "BEGIN { print \"start\" } NR < 4 { print $0 \"\\t\" NR } END { print NR }");
    for (int file = 1; file <= 9; file++) {
      jobs.file(
          "in/" + file,
          IntStream.range(0, 4 * file).mapToObj(i -> "k" + i + "\n").collect(Collectors.joining()));
    }
    for (String codec : List.of("gz", "bzip2")) {
      Path file = directory.resolve("in/packed." + codec.replace("ip", ""));
      try (OutputStream out =
          new CompressorStreamFactory()
              .createCompressorOutputStream(codec, Files.newOutputStream(file))) {
        out.write((codec + "\n").getBytes(UTF_8));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-D mapreduce.output.fileoutputformat.compress=true -D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec "
      })
  void eachSplitHasItsOwnRunAndPartFile(String options) throws IOException {
    JobResult apart = jobs.run(options + JOB + "-reducer NONE");
    JobResult grouped = jobs.run(GROUPED + options + JOB + "-reducer NONE");
    assertThat(grouped.log()).contains(SHARING);
    assertThat(grouped.parts()).hasSizeGreaterThan(16).isEqualTo(apart.parts());
    for (String counter :
        List.of(
            "Map-Reduce Framework/Map input records",
            "Map-Reduce Framework/Map output records",
            "File Output Format Counters/Bytes Written")) {
      assertThat(grouped.counters().get(counter))
          .as(counter)
          .isPositive()
          .isEqualTo(apart.counters().get(counter));
    }
  }

  @Test
  void aReducerGetsTheSameRecordsFromFewerMaps() throws IOException {
    JobResult apart = jobs.run(JOB);
    JobResult grouped = jobs.run(GROUPED + JOB);
    assertThat(grouped.text().lines().sorted()).isEqualTo(apart.text().lines().sorted().toList());
    assertThat(maps(grouped)).isLessThan(maps(apart) / 3);
  }

  @Test
  void aSmallJobKeepsItsOrderOfEqualKeys() throws IOException {
    assertThat(maps(jobs.run(GROUPED + "-input 'in/[1-3]' -mapper 'awk 1'"))).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"awk -f r.awk", "sh r.sh"})
  void aReducerSeesOneMapForEachSplit(String reducer) throws IOException {
    jobs.file(
            "r.awk",
            "END { print ENVIRON[\"mapreduce_job_maps\"], ENVIRON[\"mapred_map_tasks\"], ENVIRON[\"A\"] }")
        .file("r.sh", "cat >/dev/null; echo $mapreduce_job_maps $mapred_map_tasks $A");
    String job =
        JOB.replace("m.awk -input", "m.awk,r.awk,r.sh -input")
            + "-cmdenv A=b -reducer '"
            + reducer
            + "'";

    JobResult grouped = jobs.run(GROUPED + "-D mapreduce.map.failures.maxpercent=0 " + job);

    assertThat(grouped.log()).contains(SHARING);
    assertThat(grouped.text()).matches("(\\d\\d) \\1 b\t\n").isEqualTo(jobs.run(job).text());
  }

  @Test
  void theBytesOfBzip2AreCounted() throws IOException {
    JobResult grouped = jobs.run(GROUPED + "-input in/packed.bz2 -mapper 'awk 1' -reducer NONE");

    assertThat(grouped.counters().get("File Input Format Counters/Bytes Read")).isPositive();
  }

  @Test
  void anErrorNamesTheFileThatItIsIn() throws IOException {
    jobs.file("m.awk", "END { if (NR == 4) print 1 / (NR - 4) }");
    assertThat(
            jobs.run(
                    GROUPED + "-files m.awk -input 'in/[1-3]' -mapper 'awk -f m.awk' -reducer NONE")
                .failure())
        .contains("/in/1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      { print ENVIRON["map_input_file"] } | ``                       | -reducer NONE
      { print > "/dev/null" }             | ``                       | -reducer NONE
      1                                   | ``                       | -combiner 'awk 1'
      1                                   | -D mapreduce.job.maps=5  | -reducer NONE
      1                                   | ``                       | -reducer NONE -lazyOutput
      1 | -D mapreduce.map.failures.maxpercent=10                | -reducer NONE
      1 | -D mapred.max.map.failures.percent=10                  | -reducer NONE
      1 | -D mapreduce.map.skip.maxrecords=1                     | -reducer NONE
      1 | -D mapreduce.task.local-fs.write-limit.bytes=999999999 | -reducer NONE
      1 | -D mapreduce.task.spill.files.count.limit=9            | -reducer NONE
      1 | -D mapreduce.job.local-fs.single-disk-limit.bytes=9999 | -reducer NONE
      1 | -D mapreduce.task.profile=true                         | -reducer NONE
      1 | -D mapreduce.task.files.preserve.filepattern=_m_000003 | -reducer NONE
      """)
  void splitsStayApartWhereThatCouldShow(String script, String settings, String phases)
      throws IOException {
    JobResult result =
        jobs.file("m.awk", script)
            .run(GROUPED + settings + " -files m.awk -input in/1 -mapper 'awk -f m.awk' " + phases);
    assertThat(result.status()).as(result.log()).isZero();
    assertThat(result.log()).doesNotContain(SHARING);
  }

  private static long maps(JobResult result) {
    return result.counters().get("Map-Reduce Framework/Shuffled Maps ");
  }
}
