package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.job.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What tasks do at their edges, above all where stock Streaming loses data or says nothing. */
class TaskBehaviourTest {
  private static final String MANY_LINES =
      IntStream.range(0, 200_000)
          .mapToObj(i -> "k" + i % 50 + "\t" + i + "\n")
          .collect(Collectors.joining());
  private static final String SUM =
      "$1 FS $2 != k && NR > 1 { print k, n; n = 0 } { k = $1 FS $2; n += $3 } END { print k, n }";

  private LocalJobs jobs;

  @BeforeEach
  void writeFiles(@TempDir Path directory) throws IOException {
    jobs = new LocalJobs(directory).file("in/a", "1\n");
  }

  private static String awk(String role, String program) {
    return " -" + role + " " + ShellWords.quote("awk '" + program + "'");
  }

  /** Streaming splits a combiner's lines by the reducer's settings, and does not sort them. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCombinerCannotSplitAGroup(boolean fast) throws IOException {
    jobs.file("in/a", MANY_LINES).file("in/b", MANY_LINES);
    String backwards =
        "{ n[$1 \"\\t\" $2] += $3 } END { PROCINFO[\"sorted_in\"] = \"@ind_str_desc\";"
            + " for (k in n) print k \"\\t\" n[k] }";
    JobResult result =
        jobs.run(
            "-D mrawk.fast=%s -D mapreduce.task.io.sort.mb=1".formatted(fast)
                + " -D stream.num.map.output.key.fields=2 -input in -numReduceTasks 2"
                + awk("mapper", "{ print $1 \"\\t\" $2 % 1000 \"\\t1\" }")
                + awk("combiner", backwards)
                + awk("reducer", SUM));
    assertThat(result.text().lines()).hasSize(1000).allMatch(line -> line.endsWith(" 400\t"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'\t'|a|1|'a\t'",
        "'\t'|'a\tb'|1|'a\tb\t'",
        ".|a.b.1.5|1|'a.b\t1.5'",
        ".|a.b.1|{ print $1 \".\" $2 }|'a.b\t1'"
      })
  void aCombinerThatEchoesChangesNoKey(String separator, String line, String combiner, String seen)
      throws IOException {
    JobResult result =
        jobs.file("in/a", line + "\n")
            .run(
                "-D 'stream.map.output.field.separator=%s'".formatted(separator)
                    + " -D stream.num.map.output.key.fields=2 -input in -mapper 'awk 1'"
                    + awk("combiner", combiner)
                    + awk("reducer", "{ print \"<\" $0 \">\" }"));
    assertThat(result.text()).isEqualTo("<" + seen + ">\n");
  }

  /** Under stock Streaming, an early exit breaks the pipe. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEarlyExitSucceeds(boolean fast) throws IOException {
    jobs.file("in/a", MANY_LINES.repeat(2));
    String options = "-D mrawk.fast=" + fast + " -input in";
    String firstOnly = "{ print $1; exit 0 }";
    assertThat(jobs.run(options + awk("mapper", firstOnly)).text()).isEqualTo("k0\t\n");
    JobResult reduced = jobs.run(options + awk("mapper", "1") + awk("reducer", firstOnly));
    assertThat(reduced.text()).isEqualTo("k0\t\n");
    assertThat(reduced.counters())
        .containsEntry("Map-Reduce Framework/Reduce input records", 400_000L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReducerPullsAcrossGroupsWithGetline(boolean fast) throws IOException {
    JobResult result =
        jobs.file("in/a", MANY_LINES)
            .run(
                "-D mrawk.fast=%s -input in -mapper 'awk 1'".formatted(fast)
                    + awk("reducer", "BEGIN { while ((getline) > 0) n += $2; print NR, n }"));
    assertThat(result.text()).isEqualTo("200000 19999900000\t\n");
  }

  @Test
  void recordCountersAreExactWhenRecordsMoveInBlocks() throws IOException {
    JobResult result =
        jobs.file("in/a", MANY_LINES)
            .file("in/b", MANY_LINES)
            .run("-input in -reducer NONE -mapper 'awk NR%2'");
    assertThat(result.counters())
        .containsEntry("Map-Reduce Framework/Map input records", 400_000L)
        .containsEntry("Map-Reduce Framework/Map output records", 200_000L)
        .containsEntry("File Output Format Counters/Bytes Written", (long) result.text().length());
  }

  /** On an empty partition, Hadoop never gives the reducer a collector. */
  @Test
  void aReducerWithNoInputRunsButItsOutputIsDropped() throws IOException {
    String options = "-input in -mapper 'awk 0'";
    assertThat(jobs.run(options + awk("reducer", "END { print \"junk\" }")).text()).isEmpty();
    assertThat(jobs.run(options + awk("reducer", "END { exit 3 }")).failure()).contains("status 3");
  }

  @Test
  void aValueWithSpacesReachesScriptsAndCommandsWhole() throws IOException {
    JobResult result =
        jobs.run(
            "-input in -cmdenv 'A=x  y' -cmdenv 'B=1 C=2'"
                + awk("mapper", "{ print ENVIRON[\"A\"] ENVIRON[\"B\"] ENVIRON[\"C\"] }")
                + " -reducer 'sh -c \"cat; printenv A\"'");
    assertThat(result.text()).isEqualTo("x  y12\t\nx  y\t\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-D mapreduce.input.fileinputformat.split.maxsize=8 -D mapred.map.tasks=3 "})
  void aRuntimeErrorNamesScriptInputAndRecord(String options) throws IOException {
    JobResult result =
        jobs.file("in/a", "4 a\r\n2 b\r\n1 c\r\n0 bad\r\n")
            .file("m.awk", "BEGIN { }\n{ print 8 / $1 }\n")
            .run(
                options
                    + "-D stream.non.zero.exit.is.failure=false -files m.awk -input in"
                    + " -mapper 'awk -f m.awk' -reducer NONE");
    assertThat(result.failure()).contains("m.awk:2:", "division by zero", "0 bad", "in/a, byte 15");
  }

  @ParameterizedTest
  @CsvSource({"combiner, true", "combiner, false", "reducer, true", "reducer, false"})
  void aRuntimeErrorAfterTheMapIsReportedToo(String role, boolean fast) throws IOException {
    JobResult result =
        jobs.file("in/a", MANY_LINES)
            .run(
                "-D mrawk.fast=%s -input in -mapper 'awk 1'".formatted(fast)
                    + awk(role, "{ print 1 / ($2 - 100) }"));
    assertThat(result.failure()).contains("the " + role + " failed", "division by zero", "k0\t100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "BEGIN { while ((getline < \"-\") > 0) print }"})
  void anInputThatCannotBeReadToItsEndFailsTheJob(String program) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(MANY_LINES.getBytes(ISO_8859_1));
    }
    jobs.file("in/cut.gz", packed.toString(ISO_8859_1).substring(0, packed.size() / 2));
    assertThat(jobs.run("-input in" + awk("mapper", program)).failure())
        .contains("cut.gz", "the gzip data is cut short");
  }

  /** Streaming drops a counter with a comma in its name or a fraction for its amount. */
  @Test
  void countersTakeEveryFormThatStreamingTakes() throws IOException {
    String lines =
        "g,n,1|g,n,20|g,n,-3| g,n,+4 |g,n,5,|g,n,1.5|g,a,b,1|g,n,|g,n,1000000000000000000";
    JobResult result =
        jobs.file("in/a", lines.replace('|', '\n'))
            .run(
                "-input in"
                    + awk("mapper", "{ print \"reporter:counter:\" $0 > \"/dev/stderr\" }"));
    assertThat(result.counters()).containsEntry("g/n", 1_000_000_000_000_000_027L);
    assertThat(result.log()).containsOnlyOnce("ignored").contains("g,n,1.5");
  }

  @ParameterizedTest
  @CsvSource({"0, 118", "1, 112"})
  void tooManyCountersAcrossTasksFailsBeforeTheCommit(int reducers, int room) throws IOException {
    String job =
        "-input in -numReduceTasks "
            + reducers
            + awk(
                "mapper",
                "{ for (i = $1; i <= $2; i++) print \"reporter:counter:g,c\" i \",1\" > \"/dev/stderr\" }");
    jobs.file("in/a", "1 60\n").file("in/b", "61 " + room + "\n");
    assertThat(jobs.run(job).counters()).containsEntry("g/c" + room, 1L);
    jobs.file("in/b", "61 " + (room + 1) + "\n");
    assertThat(jobs.run(job).failure()).containsPattern("'g,c\\d+' passes the limit of 120");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ system(\"true\") }", "{ print > \"made\" }", "{ getline < \"in/a\" }"})
  void theSandboxTakesAwayFilesAndCommands(String program) throws IOException {
    jobs.run("-input in" + awk("mapper", program)).parts();
    assertThat(jobs.run("-D mrawk.sandbox=true -input in" + awk("mapper", program)).failure())
        .contains("the mapper failed");
  }

  @Test
  void theSandboxTakesAwayTheEnvironment() throws IOException {
    String job = "-input in -cmdenv A=1" + awk("mapper", "{ print length(ENVIRON) }");
    assertThat(jobs.run("-D mrawk.sandbox=true " + job).text()).isEqualTo("0\t\n");
  }

  @Test
  void aCommandSeesTheJobsPropertiesThoughItsScriptDoesNot() throws IOException {
    JobResult result = jobs.run("-D a.b=c -input in" + awk("mapper", "{ system(\"echo $a_b\") }"));
    assertThat(result.text()).isEqualTo("c\t\n");
  }

  /** As in Streaming, the script splits such a record again at its newlines. */
  @Test
  void aRecordDelimiterIsLeftToHadoopsReader() throws IOException {
    JobResult result =
        jobs.file("in/a", "a\nb;c")
            .run(
                "-D 'textinputformat.record.delimiter=;' -input in"
                    + awk("mapper", "{ print NR $0 }"));
    assertThat(result.text()).isEqualTo("1a\t\n2b\t\n3c\t\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aGroupingComparatorRepeatsTheGroupsFirstKey(boolean fast) throws IOException {
    JobResult result =
        jobs.file("in/a", "ab\t1\nac\t2\nbc\t3\n")
            .run(
                "-D mrawk.fast=%s -D 'mapreduce.job.output.group.comparator.class=%s'"
                        .formatted(fast, FirstLetter.class.getName())
                    + " -input in -mapper 'awk 1' -reducer 'awk 1'");
    assertThat(result.text()).isEqualTo("ab\t1\nab\t2\nbc\t3\n");
  }

  static final class FirstLetter extends WritableComparator {
    FirstLetter() {
      super(Text.class, true);
    }

    @Override
    public int compare(Object left, Object right) {
      return left.toString().charAt(0) - right.toString().charAt(0);
    }
  }

  /** Streaming takes a misspelt class name for a command too. */
  @Test
  void aCommandThatIsMissingIsNamed() throws IOException {
    assertThat(jobs.run("-input in -mapper io.mrawk.hadoop.AwkMaper").failure())
        .contains("mapper: forks, as io.mrawk.hadoop.AwkMaper is not awk");
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 1", "false, 40000"})
  void recursionRunsDeepInEveryPhase(boolean fast, int records) throws IOException {
    // With many records, a combiner or reducer runs on a thread of its own.
    jobs.file("in/a", "padding-padding\n".repeat(records));
    String deep = "function f(n) { return n ? f(n - 1) + 1 : 0 } NR == 1 { print f(50000) } ";
    JobResult result =
        jobs.run(
            "-D mrawk.fast=%s -input in".formatted(fast)
                + awk("mapper", deep + "1")
                + awk("combiner", deep + "1")
                + awk("reducer", deep + "/^50000/"));
    assertThat(result.text()).isEqualTo("50000\t\n".repeat(3));
  }

  /** Hadoop has settings for skipping, but neither YARN nor the local runner turns it on. */
  @Test
  void askingToSkipBadRecordsChangesNothing() throws IOException {
    String options =
        "-D mapreduce.map.skip.maxrecords=1 -D mapreduce.reduce.skip.maxgroups=1"
            + " -D mapreduce.task.skip.start.attempts=0 -D mapreduce.job.skiprecords=true -input in";
    jobs.file("in/a", "2\n0\n1\n");
    JobResult result = jobs.run(options + awk("mapper", "1") + awk("reducer", "1"));
    assertThat(result.text()).isEqualTo("0\t\n1\t\n2\t\n");
    assertThat(result.log()).doesNotContain("SkippingTaskCounters");
    assertThat(jobs.run(options + awk("mapper", "{ print 1 / $1 }")).failure())
        .contains("division by zero");
  }
}
