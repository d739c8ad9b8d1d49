package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shorthands for keys, their separator, and the report on skew, in whole jobs. */
class JobKeysTest {
  private static final String SORTED =
      " -input in -partition-by 1 -sort-by 1,2nr -numReduceTasks 2 -whole-lines";
  private static final String ROWS = "a|9|\\N\nb|5|x\na|10|y\nb|40|\\N\n";

  @TempDir private Path directory;

  private JobResult run(String input, String commandLine) throws IOException {
    return new LocalJobs(directory).file("in", input).run(commandLine);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void hivesRowsArePartitionedAndSortedAndGainNoTab(boolean fast) throws IOException {
    JobResult result =
        run(
            ROWS.replace('|', '\001'),
            "-D mrawk.fast=%s -D mrawk.key.separator='\\001' -mapper 'awk 1' -combiner 'awk 1' -reducer 'awk 1'"
                    .formatted(fast)
                + SORTED);

    assertThat(result.parts().values())
        .map(part -> part.replace('\001', '|'))
        .containsExactly("b|40|\\N\nb|5|x\n", "a|10|y\na|9|\\N\n");
    assertThat(result.log()).contains("options: -partition-by 1").doesNotContain("AWK3");
  }

  @Test
  void aCommandGetsASeparatorThatXmlCanHold() throws IOException {
    assertThat(run(ROWS, "-D mrawk.key.separator=| -mapper cat -reducer cat" + SORTED).text())
        .isEqualTo("b|40|\\N\nb|5|x\na|10|y\na|9|\\N\n");
  }

  @Test
  void aCommandCannotHaveAControlCharacter() throws IOException {
    assertThat(run("", "-D mrawk.key.separator='\\001' -mapper cat -input in").refusal())
        .contains("mrawk.key.separator is a control character", "the mapper forks");
  }

  @Test
  void aConflictIsSeenUnderAnOldName() throws IOException {
    assertThat(run("", "-D mapred.text.key.comparator.options=-r -input in -sort-by 1").refusal())
        .contains("-sort-by conflicts with mapreduce.partition.keycomparator.options");
  }

  @Test
  void csvRowsAreSortedByTheirFields() throws IOException {
    String copy = " 'awk --csv --csv-output \"{ print $1, $2 }\"'";
    assertThat(
            run("\"a,b\",9\n\"a,b\",10\n", "-mapper" + copy + " -reducer" + copy + SORTED).text())
        .isEqualTo("\"a,b\",10\n\"a,b\",9\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTabInACsvFieldShiftsNoColumnAndKeepsItsPlaceInTheOrder(boolean fast) throws IOException {
    String sorted =
        "x,Lima,1\nx\b,Lima,1\nx\b\377,Lima,1\nx\b\377\1,Lima,1\nx\t,Lima,1\n"
            + "x\t1,Lima,9\nx\t1,Lima,10\nx\t2,Lima,1\nx ,Lima,1\n";
    List<String> rows = Arrays.asList(sorted.split("(?<=\n)"));
    Collections.reverse(rows);
    JobResult result =
        run(
            String.join("", rows),
            "-D mrawk.fast=%s -input in -mapper 'awk --csv --csv-output 1' -numReduceTasks 3"
                    .formatted(fast)
                + " -partition-by 2 -sort-by 1,3n");
    assertThat(result.parts().values()).containsExactlyInAnyOrder(sorted, "", "");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sortsTheNumbersThatAwkPrints(boolean fast) throws IOException {
    JobResult result =
        run(
            "1234567.5\n+nan\n20.5\n-inf\n0.0000001\n-1234567.5\n+inf\n-3\n300000.5\n",
            "-D mrawk.fast=%s -D fs.local.block.size=20 -input in -mapper 'awk {print($1+0)}'"
                    .formatted(fast)
                + " -combiner 'awk 1' -reducer 'awk {print($1)}' -sort-by 1n");
    assertThat(result.text().split("\t\n"))
        .containsExactly(
            "-inf", "-1.23457e+06", "-3", "1e-07", "20.5", "300000", "1.23457e+06", "+inf", "+nan");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-mapper 'awk -f p.awk' -reducer NONE",
        "-mapper 'sh p.sh' -reducer NONE",
        "-mapper cat -reducer 'awk -f p.awk'",
        "-mapper cat -reducer 'sh p.sh'"
      })
  void wholeLinesKeepCarriageReturns(String phases) throws IOException {
    JobResult result =
        new LocalJobs(directory)
            .file("in", "\n")
            .file("p.awk", "{ printf \"x\\ry\\r\\n\\nz\\r\" }")
            .file("p.sh", "cat >/dev/null; printf 'x\\ry\\r\\n\\nz\\r'")
            .run("-files p.awk,p.sh -input in -whole-lines " + phases);
    assertThat(result.text()).isEqualTo("x\ry\r\n\nz\r\n");
  }

  @ParameterizedTest
  @CsvSource({"true, 'awk END{}'", "false, 'wc -l'"})
  void aSkewedPartitionIsReportedWithItsKey(boolean fast, String reducer) throws IOException {
    JobResult result =
        run(
            "x\n",
            "-D mrawk.fast=%s -D mapreduce.job.maps=1 -input in -partition-by 1 -sort-by 1,2 -numReduceTasks 2 -reducer '%s'"
                    .formatted(fast, reducer)
                + " -mapper $'awk \\'{ while (i++ < 140000) print \"a\\\\033\\\\t\" i; print \"a\" }\\''");

    assertThat(result.parts()).hasSize(2);
    assertThat(result.log())
        .contains("skew: partition 0 has 140,000 of the 140,001 records, and the others have 1 on")
        .contains("about 100% have the key 'a\\033'\n");
  }

  @Test
  void anEvenJobGetsNoReport() throws IOException {
    JobResult result =
        run(
            "x\n",
            "-input in -numReduceTasks 2 -reducer 'awk END{}' -mapper 'awk \"{ while (i++ < 220000) print i % 2 }\"'");

    assertThat(result.counters())
        .containsEntry("Map-Reduce Framework/Reduce input records", 220_000L);
    assertThat(result.log()).doesNotContain("skew");
  }
}
