package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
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
