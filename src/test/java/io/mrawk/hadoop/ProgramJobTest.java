package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.Awk;
import io.mrawk.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs with -program. */
class ProgramJobTest {
  private LocalJobs jobs;

  @BeforeEach
  void writeInput(@TempDir Path directory) throws IOException {
    jobs =
        new LocalJobs(directory)
            .file("in/0", "")
            .file("in/b", "key n\nz 3\ny 1234567.25\r\nz 0.5")
            .file("in/a", "key n\ny 1\nx 2\n");
  }

  @Test
  void thePartsHoldWhatTheCommandLinePrints() throws IOException {
    jobs.file(
        "s.awk",
        """
        BEGIN { print "start" }
        NR == 1 { print "first", FILENAME }
        FNR > 1 { s[$1] += $2; print length($0) }
        END { for (k in s) printf "%s %.2f\\n", k, s[k]; print NR, FNR, FILENAME, $0 }
        """);
    JobResult result =
        jobs.run("-D mapreduce.job.maps=4 -files s.awk -input in -program 'awk -f s.awk'");
    assertThat(result.text())
        .isEqualTo(
            "start\nfirst in/a\n3\n3\n3\n13\n5\ny 1234568.25\nx 2.00\nz 3.50\n7 4 in/b z 0.5\n");
    assertThat(result.parts().size()).isGreaterThan(3);
    assertThat(result.counters()).containsEntry("Map-Reduce Framework/Map input records", 7L);
  }

  @Test
  void aProfileAddsUpTheMapsAndTheReducer(@TempDir Path directory) throws IOException {
    Path report = directory.resolve("report");
    jobs.file("s.awk", "/y/ {\nlast = last $2\n}\nEND { print last }\n");
    JobResult result =
        jobs.run("-files s.awk -input in -program 'awk -f s.awk' -profile " + report);

    assertThat(result.status()).isZero();
    assertThat(Files.readString(report).replaceAll(" +(\\S+% +)?", " "))
        .contains(" 7 4 1 /y/ {\n 4 2 last = last $2\n 3 }\n 1 4 END");
    assertThat(jobs.run("-input in -mapper cat -profile " + report).log())
        .contains("-profile needs an awk script");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-input %s -mapper cat", "-files s.awk,%s#b -input in", "-mapper 'awk -f %s'"})
  void aProfileDoesNotReplaceAFileOfTheJob(String options, @TempDir Path directory)
      throws IOException {
    Path file = Files.writeString(directory.resolve("own"), "1");

    assertThat(jobs.run(options.formatted(file) + " -profile " + file).log())
        .contains("it is also an input");
    assertThat(file).hasContent("1");
  }

  @Test
  void theBytesReadAndWrittenAreCounted() throws IOException {
    jobs.file("s.awk", "BEGIN { print \"start\" } { print $1 } END { print NR }");
    JobResult result =
        jobs.run("-D mapreduce.job.maps=4 -files s.awk -input in -program 'awk -f s.awk'");

    assertThat(result.counters())
        .containsEntry(
            "File Input Format Counters/Bytes Read",
            (long) (jobs.read("in/a") + jobs.read("in/b")).length())
        .containsEntry("File Output Format Counters/Bytes Written", (long) result.text().length());
  }

  @Test
  void noTaskMayBeGivenUp() throws IOException {
    jobs.file(
        "s.awk",
        "END { print ENVIRON[\"mapreduce_map_failures_maxpercent\"], ENVIRON[\"mapreduce_reduce_failures_maxpercent\"] }");
    JobResult result =
        jobs.run(
            "-D mapreduce.map.failures.maxpercent=5 -D mapreduce.reduce.failures.maxpercent=100"
                + " -files s.awk -input in -program 'awk -f s.awk'");

    assertThat(result.text()).isEqualTo("0 0\n");
    assertThat(result.log()).contains("-program needs every task");
  }

  @Test
  void aShippedFirstFileFillsATable() throws IOException {
    jobs.file("names", "y why\nx ex\n")
        .file(
            "s.awk",
            "NR == FNR { name[$1] = $2; print \"table\"; next } $1 in name { print name[$1] }");
    JobResult result =
        jobs.run(
            "-D mapreduce.output.fileoutputformat.compress=true -D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec"
                + " -files s.awk,names -input in -program 'awk -f s.awk names'");
    assertThat(result.text()).isEqualTo("table\ntable\nwhy\nex\nwhy\n");
    assertThat(result.parts().keySet()).allMatch(name -> name.endsWith(".gz"));
  }

  private JobResult printingHeader(String script) throws IOException {
    return jobs.file("s.awk", script)
        .run(
            "-D mapreduce.job.maps=4 -files s.awk -input in -program 'awk --print-header -f s.awk'");
  }

  @Test
  void theHeaderIsPrintedOnce() throws IOException {
    assertThat(printingHeader("BEGIN { print \"start\" } 1").text())
        .isEqualTo("start\nkey n\ny 1\nx 2\nz 3\ny 1234567.25\nz 0.5\n");
  }

  @Test
  void theHeaderIsThatOfTheFirstFileThatPrints() throws IOException {
    jobs.file("in/c", "n key more\n7 q r\n");
    assertThat(printingHeader("$\"n\" == 7").text()).isEqualTo("n key more\n7 q r\n");
  }

  @Test
  void laterFilesArePrintedInTheFirstOnesOrder() throws IOException {
    jobs.file("in/c", "n key\n7 q\n");
    assertThat(printingHeader("1").text()).startsWith("key n\n").endsWith("\nq 7\n");
  }

  @Test
  void recordsWithOtherColumnsThanTheHeaderFailTheJob() throws IOException {
    jobs.file("in/c", "n key more\n7 q r\n");
    assertThat(printingHeader("1").failure())
        .contains("this file's columns are not those", "in in/c");
  }

  /** A task passes a repeated key on only once, so repeats must not bear on the order. */
  @Test
  void keysComeInTheCommandLinesOrder() throws IOException {
    String script = "{ n[1][$1]++ } END { for (k in n[1]) printf \"%s \", k }";
    String keys = "92\n6\n7\n12\n7\nx\n";
    ByteArrayOutputStream oneRun = new ByteArrayOutputStream();
    Awk.compile(Source.of("s.awk", script)).newRun().input(keys).output(oneRun).execute();
    JobResult result =
        jobs.file("s.awk", script)
            .file("keys", keys)
            .run("-files s.awk -input keys -program 'awk -f s.awk'");
    assertThat(result.text()).isEqualTo(oneRun.toString(UTF_8)).isEqualTo("92 6 7 12 x ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      --header       => k v\\n => NR == 1 { print FILENAME }                 => some/c,2
      --skip-lines 1 => title   => NR == FNR { print FILENAME }               => some/c,some/c,2
      -b             => \\n\\n  => BEGIN { RS = "" } NR == 1 { print FILENAME } => some/c,1
      """)
  void filesWithNoRecordsMayComeFirst(String options, String head, String rules, String lines)
      throws IOException {
    jobs.file("some/0", "")
        .file("some/a", head.replace("\\n", "\n"))
        .file("some/b", head.replace("\\n", "\n"))
        .file("some/c", "k v\nx 1\ny 2\n")
        .file("some/d", "k v\nz 3\n")
        .file("s.awk", rules + " FILENAME ~ /c/ { n++ } END { print n }");
    assertThat(jobs.run("-files s.awk -input some -program 'awk " + options + " -f s.awk'").text())
        .isEqualTo(lines.replace(',', '\n') + "\n");
  }

  @Test
  void anArrayReachesEndAsTheLastRecordLeftIt() throws IOException {
    String json = "{\"a\":[],\"b\":{\"1\":5},\"c\":{},\"d\":[null,true,\"1\",1.0]}\n";
    jobs.file("json", json)
        .file(
            "s.awk",
            """
            { from_json($0, r); delete t; t[3]; t[1] }
            END { print to_json(r); t["x"]; for (k in t) printf "%s", k }
            """);
    assertThat(jobs.run("-files s.awk -input json -program 'awk --jsonl -f s.awk'").text())
        .isEqualTo(json + "31x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"6 / $2", "$($2 - 1)"})
  void aValueKeptWithAMaximumFailsOnlyIfItsRecordWins(String value) throws IOException {
    String script =
        "BEGIN { rate[2] = 3 } $1 > most { most = $1; v = %s } END { print v, 0 in rate }";
    jobs.file("s.awk", script.formatted(value));
    String job = "-files s.awk -input rows -program 'awk -f s.awk'";
    assertThat(jobs.file("rows", "3 2\n1 0\n").run(job).text()).isEqualTo("3 0\n");
    assertThat(jobs.file("rows", "3 2\n4 0\n5 2\n").run(job).failure())
        .contains("s.awk:1:", "at record 2 of rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      !seen[$1]++ { print } END { print length(seen) }   => key n,y 1,x 2,z 3,4
      NR % 2 { print NR ":" $1 } /^y/ { print "y" }       => 1:key,y,3:x,5:z,y,7:z
      { OFS = "-"; print $1, ++n[$1] }                   => key-1,y-1,x-1,key-2,z-1,y-2,z-2
      """)
  void carriedStateIsKeptInTheOrderOfTheInput(String script, String lines) throws IOException {
    JobResult result =
        jobs.file("s.awk", script)
            .run("-D mapreduce.job.maps=4 -files s.awk -input in -program 'awk -f s.awk'");
    assertThat(result.text()).isEqualTo(lines.replace(',', '\n') + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void stateByKeyRunsOnSeveralReducers(String isFast) throws IOException {
    jobs.file(
        "s.awk",
        """
        BEGIN { print "start" }
        FNR > 1 { total += $2; sum[$1] += $2; if (!seen[$1]++) print "first", $1, FILENAME }
        END { print "sums"; for (k in sum) print k, int(sum[k]), seen[k], int(total); print NR }
        """);
    JobResult result =
        jobs.run(
            "-D mrawk.fast="
                + isFast
                + " -D mapreduce.job.maps=4 -files s.awk -input in -program 'awk -f s.awk' -numReduceTasks 3");
    assertThat(result.text())
        .startsWith("start\nsums\n")
        .contains(
            "first x in/a\nx 2 1 1234573\n",
            "first y in/a\ny 1234568 2 1234573\n",
            "first z in/b\nz 3 2 1234573\n")
        .endsWith("\n7\n")
        .hasLineCount(9);
    assertThat(result.parts()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachKeysLinesStayTogether(boolean isFast) throws IOException {
    // Aa and BB have one hash, and the others need escapes in the shuffle.
    List<String> keys = List.of("", "\0", "\1", "Aa", "BB", "a\0b", "a\0c", "k".repeat(200));
    StringBuilder expected = new StringBuilder();
    keys.forEach(key -> expected.append((key + " seen\n").repeat(20)).append(key + " 20\n"));
    JobResult result =
        jobs.file("keys", (String.join("\n", keys) + "\n").repeat(20))
            .file("s.awk", "++n[$0] { print $0, \"seen\" } END { for (k in n) print k, n[k] }")
            .run(
                "-D mrawk.fast="
                    + isFast
                    + " -input keys -program 'awk -f s.awk' -numReduceTasks 1");
    assertThat(result.text()).isEqualTo(expected.toString());
  }

  @Test
  void aKeyWithManyRecordsHasThemInOrder() throws IOException {
    // So many take counts of one, two and three bytes in the shuffle.
    String rows = IntStream.range(0, 20_000).mapToObj("k %d\n"::formatted).collect(joining());
    JobResult result =
        jobs.file("keys", rows)
            .file("s.awk", "$2 != n[$1]++ { print } END { for (k in n) print k, n[k] }")
            .run("-input keys -program 'awk -f s.awk' -numReduceTasks 2");
    assertThat(result.text()).isEqualTo("k 20000\n");
  }

  @Test
  void aSumsKeyTravelsOnce() throws IOException {
    List<String> keys =
        IntStream.range(1000, 2000).mapToObj("k".repeat(36).concat("%d")::formatted).toList();
    JobResult result =
        jobs.file("keys", String.join("\n", keys))
            .file("s.awk", "{ n[$0]++ } END { for (k in n) print k }")
            .run("-input keys -program 'awk -f s.awk' -numReduceTasks 2");
    assertThat(result.text().lines().sorted().toList()).isEqualTo(keys);
    assertThat(result.counters().get("Map-Reduce Framework/Map output bytes"))
        .isLessThan(55 * 1000);
  }

  @Test
  void beginAndEndRunWithNoInput() throws IOException {
    Files.createDirectories(jobs.run("-input in -program 'awk 0'").output().resolveSibling("none"));
    assertThat(
            jobs.file("s.awk", "BEGIN { print 1 } END { print NR }")
                .run("-files s.awk -input none -program 'awk -f s.awk'")
                .text())
        .isEqualTo("1\n0\n");
  }

  @Test
  void anErrorNamesItsLineAndItsRecord() throws IOException {
    assertThat(
            jobs.file("s.awk", "FNR > 1 {\n s += 1 / ($2 - 2) }")
                .run("-files s.awk -input in -program 'awk -f s.awk'")
                .failure())
        .contains("s.awk:2:", "division by zero, at byte 10 of in/a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      BEGIN { NR = -1 } NR > 1              => NR is set below 0
      { print typeof(u); v = u + 1 }        => reading 'u' gives it a type
      """)
  void aTaskThatCannotDoAsOneRunWouldFails(String script, String message) throws IOException {
    assertThat(
            jobs.file("s.awk", script)
                .run("-files s.awk -input in -program 'awk -f s.awk'")
                .failure())
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
            -program 'awk NF{exit}'           => help: set a flag
      -program 'awk f($1)'              => no function is named 'f'
      -program 'awk ++n' -numReduceTasks 2 => 'n' passes from one key's records to another's
      -program 'awk 1' -numReduceTasks 0   => needs a reducer
      -program 'awk 1' -reducer cat     => takes no -reducer
      -program 'awk {'                  => the program does not compile
      -program ''                       => -program needs a command
      -program cat                      => cat is not awk
      """)
  void whatCannotBeSplitIsRefused(String options, String message) throws IOException {
    assertThat(jobs.run("-input in " + options).refusal()).contains(message);
  }
}
