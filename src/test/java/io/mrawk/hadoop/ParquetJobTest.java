package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.api.ParquetFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on tables of Parquet files. */
class ParquetJobTest {
  private static final String SMALL_SPLITS = "-D fs.local.block.size=2500 -input 'in/*' ";

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeTable() throws IOException {
    jobs = new LocalJobs(directory);
    ParquetFiles.copy("rows", directory.resolve("in/dt=a/000000_0"));
    ParquetFiles.copy("rows-zstd-delta", directory.resolve("in/dt=b/part-0.parquet"));
    ParquetFiles.copy("new", directory.resolve("in/dt=c/part-0.parquet"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-D mrawk.fast=false "})
  void aMapperGetsEachRowGroupOnce(String settings) throws IOException {
    jobs.file(
        "m.awk", "{ n[$\"dt\" $\"extra\"] += $\"id\" } END { for (k in n) print k \"\\t\" n[k] }");
    JobResult result =
        jobs.run(settings + "-files m.awk " + SMALL_SPLITS + "-mapper 'awk -f m.awk'");

    assertThat(result.text().lines())
        .containsExactlyInAnyOrder("a\t319600", "a\t804650", "b\t319600", "b\t804650", "cx\t3");
    assertThat(result.counters()).containsEntry("Map-Reduce Framework/Map input records", 3001L);
  }

  @Test
  void aProgramSeesTheRowsInOrder() throws IOException {
    jobs.file(
        "p.awk",
        "$\"id\" % 1000 == 3 && !seen[$\"dt\", $\"id\"]++ { print NR, $0, $\"list.3\" } END { print $\"extra\", $\"city\" }");

    assertThat(jobs.run("-files p.awk " + SMALL_SPLITS + "-program 'awk -f p.awk'").text())
        .isEqualTo(
            """
            4 3 c0 1.5 false [0,1,2] a 2
            1004 1003 c1 1.5 false [0,1,2] a 2
            1504 3 c0 1.5 false [0,1,2] b 2
            2504 1003 c1 1.5 false [0,1,2] b 2
            3001 c 3 x c\s
            x\s
            """);
  }

  @Test
  void aProgramPrintsOneHeaderForFilesThatDiffer() throws IOException {
    ParquetFiles.copy("old", directory.resolve("t/a"));
    ParquetFiles.copy("new", directory.resolve("t/b"));

    assertThat(jobs.run("-input t -program 'awk --csv-output --print-header 1'").text())
        .isEqualTo("id,name,extra\n1,a,\n2,b,\n3,c,x\n");
  }

  @ParameterizedTest
  @CsvSource({"--csv --header,'n\n1\n'", "--jsonl,'{\"n\":1}\n'"})
  void foldersAreColumnsOfTextToo(String options, String text) throws IOException {
    jobs.file("t/dt=a/f", text).file("t/dt=b/f", text);
    jobs.file(
        "p.awk",
        "{ if (all = all $\"dt\" length($0) > 0) last = $\"dt\" $\"n\"; print last } END { print $\"dt\" }");
    String job = "-files p.awk -input 't/*' -%s 'awk " + options + " -f p.awk'";

    assertThat(jobs.run(job.formatted("program")).text()).isEqualTo("a1\nb1\nb\n");
    assertThat(jobs.run(job.formatted("mapper")).text()).isEqualTo("a\t\na1\t\nb\t\nb1\t\n");
  }

  @Test
  void aMapperThatGetsLinesIsRefused() throws IOException {
    assertThat(jobs.run("-input 'in/*' -mapper cat").refusal())
        .contains("000000_0 is a Parquet file");
    assertThat(
            jobs.run("-input 'in/*' -inputformat KeyValueTextInputFormat -mapper 'awk 1'")
                .failure())
        .contains("is a Parquet file");
  }
}
