package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvJobTest {
  private static final String SHEET =
      "\u00ef\u00bb\u00bf\"id\",\"long\nnote\"\r\n1,\"a\n2,fake\nb\"\r\n2,\"x\ry\"\r\n3,5\" disk\r\n4,\"\"\"q\"\"\"";
  private static final String ROWS = "1\ta<LF>2,fake<LF>b\n2\tx<CR>y\n3\t5\" disk\n4\t\"q\"\n";
  private static final String JOB = " -files m.awk -input in -mapper 'awk --csv --header -f m.awk'";

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeScript() throws IOException {
    jobs =
        new LocalJobs(directory)
            .file(
                "m.awk",
                "{ n = $\"long\\nnote\"; gsub(/\\n/, \"<LF>\", n); gsub(/\\r/, \"<CR>\", n);"
                    + " print $\"id\" \"\\t\" n }");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-D mapred.map.tasks=1", "-D mapred.map.tasks=9 -D mrawk.fast=false"})
  void everySplitHasTheHeaderAndWholeRows(String options) throws IOException {
    JobResult result =
        jobs.file("in/a.csv", SHEET).run("-D fs.local.block.size=8 " + options + JOB);
    assertThat(result.text()).isEqualTo(ROWS);
    assertThat(result.counters().get("Map-Reduce Framework/Shuffled Maps ")).isGreaterThan(5);
  }

  @ParameterizedTest
  @CsvSource({"gz, gz", "bzip2, bz2"})
  void readsCompressedFiles(String codec, String suffix) throws IOException, CompressorException {
    Path file = Files.createDirectory(directory.resolve("in")).resolve("a.csv." + suffix);
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(codec, Files.newOutputStream(file))) {
      out.write(SHEET.getBytes(ISO_8859_1));
    }
    assertThat(jobs.run("-D fs.local.block.size=40" + JOB).text()).isEqualTo(ROWS);
  }

  @Test
  void aTitleMayBeLongerThanASplit() throws IOException {
    JobResult result =
        jobs.file("in/a.csv", "\"Sales of the year\r\n\r\n" + SHEET.substring(3))
            .run("-D fs.local.block.size=12" + JOB.replace("--csv", "--csv --skip-lines 2"));
    assertThat(result.text()).isEqualTo(ROWS);
  }

  @Test
  void eachPartFileStartsWithTheHeader() throws IOException {
    JobResult result =
        jobs.file("in/a", "title\na\n1\n2\n3\n4\n5\n")
            .file("m.awk", "BEGIN { OFS = \"\\t\" } { $\"b\" = $1 * 2; print }")
            .run(
                "-D fs.local.block.size=9 -files m.awk -input in -numReduceTasks 0"
                    + " -mapper 'awk --skip-lines 1 --print-header -f m.awk'");
    assertThat(result.text()).isEqualTo("a\tb\n1\t2\na\tb\n2\t4\n3\t6\n4\t8\n5\t10\n");
  }

  @ParameterizedTest
  @CsvSource({"true, a", "false, a", "true, a.bz2"})
  void jsonIsCutBetweenValues(boolean isFast, String name) throws IOException {
    for (String text :
        List.of("[\n" + "{\"n\":1},\n".repeat(9) + "{\"n\":1}]", "{\n\"n\":\n1\n}\n".repeat(10))) {
      JobResult result =
          jobs.file("in/" + name, name.equals("a") ? text : PackedText.of(Compression.BZIP2, text))
              .file("m.awk", "{ print $\"n\" }")
              .run(
                  "-D fs.local.block.size=9 -D mrawk.fast="
                      + isFast
                      + JOB.replace("--csv --header", "--jsonl"));
      assertThat(result.text()).isEqualTo("1\t\n".repeat(10));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void inputModeServesAShippedTableAndTheSplit(String isFast) throws IOException {
    JobResult result =
        jobs.file("users", "{\"id\":1,\"name\":\"Ann\"}")
            .file("in/a.csv", SHEET)
            .file(
                "m.awk",
                "BEGIN { INPUTMODE = \"jsonl\"; while ((getline < \"users\") > 0) name[$\"id\"] = $\"name\";"
                    + " INPUTMODE = \"csv header\" } { print $\"id\" \"\\t\" name[$\"id\"] }")
            .run(
                "-D fs.local.block.size=8 -D mrawk.fast="
                    + isFast
                    + " -files m.awk,users -input in -mapper 'awk -f m.awk'");
    assertThat(result.text()).isEqualTo("1\tAnn\n2\t\n3\t\n4\t\n");
  }

  @Test
  void aReducerLosesNoRecordToInputMode() throws IOException {
    JobResult result =
        jobs.file("in/a", "a\n1\n")
            .run("-input in -mapper cat -reducer \"awk -v 'INPUTMODE=csv header' 1\"");
    assertThat(result.failure()).contains("first records are data");
  }

  @Test
  void aPrintedHeaderIsNotShuffled() throws IOException {
    JobResult result = jobs.file("in/a", "a\n1\n").run("-input in -mapper 'awk --print-header 1'");
    assertThat(result.failure()).contains("a job with no reducers");
  }

  @Test
  void aHeaderWorksWithoutCsv() throws IOException {
    JobResult result =
        jobs.file("in/a", "b a\n1 2\n3 4\n5 6\n")
            .run(
                "-D fs.local.block.size=3 -input in -mapper \"awk --header '{ print \\$\\\"a\\\" }'\"");
    assertThat(result.text()).isEqualTo("2\t\n4\t\n6\t\n");
  }

  @Test
  void anUnclosedQuoteFailsTheJob() throws IOException {
    JobResult result =
        jobs.file("in/a", "1,a\n2,\"b\n3,c\n4,d\n")
            .run("-D fs.local.block.size=5 -input in -mapper 'awk --csv 1'");
    assertThat(result.failure()).contains("never closed");
  }

  @ParameterizedTest
  @CsvSource({"-mapper, 30", "-mapper, 1000", "-program, 30", "-program, 1000"})
  void anUnclosedQuoteIsReportedAtItsLineOfTheFile(String option, int splitSize)
      throws IOException {
    JobResult result =
        jobs.file(
                "in/a",
                "title\r\nk,v\r\n\"a\nb\",1\r\n" + "c,2\r\n".repeat(20) + "\"d,3\r\ne,4\r\n")
            .run(
                "-D fs.local.block.size=%d -input in %s 'awk --csv --header --skip-lines 1 1'"
                    .formatted(splitSize, option));
    assertThat(result.failure()).contains("the CSV record at line 25 of ");
  }

  @Test
  void csvOutputReachesTheFileAsPrinted() throws IOException {
    JobResult result =
        jobs.file("in/a", "1,\"a\nb\tc\rd\"\n2,e\n")
            .run(
                "-input in -reducer NONE -mapper \"awk --csv --csv-output '{ print \\$2, \\$1 }'\"");
    assertThat(result.text()).isEqualTo("\"a\nb\tc\rd\",1\ne,2\n");
  }

  @Test
  void splitsFollowTheDelimiter() throws IOException {
    jobs.file("in/a", "1;\"a\n2;fake\"\n3,\"b;c\n4;d\n").file("m.awk", "{ print NF \"\\t\" $1 }");
    JobResult result =
        jobs.run(
            "-D fs.local.block.size=3 -files m.awk -input in -mapper 'awk --csv -F; -f m.awk'");
    assertThat(result.text().lines()).containsExactlyInAnyOrder("2\t1", "2\t3,\"b", "2\t4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-input in -reducer 'awk --csv --csv-output -f sum.awk'",
        "-D mrawk.fast=false -input in -reducer 'awk --csv --csv-output -f sum.awk'",
        "-input in -combiner 'awk --csv --csv-output -f sum.awk' -reducer 'awk --csv --csv-output -f sum.awk'"
      })
  void rowsAreGroupedByTheirFirstField(String phases) throws IOException {
    StringBuilder rows = new StringBuilder();
    for (int i = 1; i <= 20; i++) {
      rows.append("Lima,%d\n\"Lima\",%<d\n\"La Paz,\nAlto\",%<d\n".formatted(i));
    }
    jobs.file("in/a", rows.toString())
        .file(
            "sum.awk",
            "NR > 1 && $1 != key { print key, n; n = 0 } { key = $1; n += $2 } END { if (NR) print key, n }");
    JobResult result =
        jobs.run(
            "-D mapreduce.job.reduces=3 -files sum.awk "
                + phases
                + " -mapper 'awk --csv --csv-output 1'");
    assertThat(result.text())
        .isIn("Lima,420\n\"La Paz,\nAlto\",210\n", "\"La Paz,\nAlto\",210\nLima,420\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-reducer 'awk --csv --csv-output 1'"})
  void aRowComesBackWhole(String reducer) throws IOException {
    String rows = "a\nb,\nc,\"\"\nd\te,\"f\tg\nh\",5\" disk\n";
    assertThat(
            jobs.file("in/a", rows)
                .run("-input in -mapper 'awk --csv --csv-output 1' " + reducer)
                .text())
        .isEqualTo(rows);
  }

  @Test
  void soItDoesForACommand() throws IOException {
    JobResult result =
        jobs.file("in/a", "b,1\na,2\n")
            .run("-input in -mapper 'awk --csv --csv-output 1' -reducer 'tr , \"\t\"'");
    assertThat(result.text()).isEqualTo("a\t2\nb\t1\n");
  }

  @Test
  void keyFieldsFollowOfsAndServeHadoopsComparator() throws IOException {
    jobs.file("in/a", "x;y 10 c\nx;y 9 b\nw 1 a\n")
        .file("m.awk", "BEGIN { OFS = \";\" } { print $1, $2, $3 }");
    JobResult result =
        jobs.run(
            "-D stream.num.map.output.key.fields=2 -D 'mapreduce.partition.keycomparator.options=-k1,1r -k2,2n'"
                + " -D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator"
                + " -files m.awk -input in -mapper 'awk --csv-output -f m.awk'");
    assertThat(result.text()).isEqualTo("\"x;y\";9;b\n\"x;y\";10;c\nw;1;a\n");
  }

  @Test
  void aJobsOwnSeparatorComesFirst() throws IOException {
    JobResult result =
        jobs.file("in/a", "a,b.c\n")
            .run(
                "-D stream.map.output.field.separator=. -input in -mapper 'awk --csv --csv-output 1' -reducer cat");
    assertThat(result.text()).isEqualTo("a,b\tc\n");
  }

  @Test
  void aCombinerThatForksIsRefused() throws IOException {
    JobResult result =
        jobs.file("in/a", "a\n").run("-input in -mapper 'awk --csv-output 1' -combiner cat");
    assertThat(result.refusal()).contains("write that phase in awk");
  }
}
