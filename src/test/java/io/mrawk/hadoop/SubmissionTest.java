package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the driver decides and says before a job runs. */
class SubmissionTest {
  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeFiles() throws IOException {
    jobs =
        new LocalJobs(directory).file("in/a", "a 1\nb 2\n").file("bad.awk", "{ print $1 +* 2 }\n");
  }

  static Stream<Arguments> refuses() {
    String tolerant = "-D stream.non.zero.exit.is.failure=false ";
    return Stream.of(
        arguments(tolerant + "-files bad.awk -input in -mapper 'awk -f bad.awk'", "bad.awk:1:"),
        arguments(tolerant + "-input in -mapper cat -reducer 'awk -f gone.awk'", "ship gone.awk"),
        arguments("-input in -mapper 'awk {print $1}'", "split the command into the words"),
        arguments("-input in -mapper \"awk -v OFS='\\t' 1\"", "quote the whole word: 'OFS=\\t'"),
        arguments("-D a.b =1 -input in -mapper cat", "write -D a.b=1"),
        arguments("-D a.b = 1 -input in -mapper cat", "write -D a.b=1"),
        arguments("-D a.b= 1 -input in -mapper cat", "write -D a.b=1"),
        arguments("-input in -jobconf a.b -mapper cat", "write -jobconf a.b=VALUE"),
        arguments("-input in -files bad.awk -mapper cat", "-files comes after -input"),
        arguments("-files gone.awk -input in -mapper cat", "gone.awk does not exist"),
        arguments("-input in -file gone.awk -mapper cat", "gone.awk does not exist"),
        arguments("-input gone -mapper cat", "Input path does not exist"),
        arguments("-Da.b= 1 -input in -mapper cat", "write -D a.b=1"),
        arguments("-D a.b=\u0001 -input in -mapper cat", "-D a.b: a job's settings travel as XML"),
        arguments("-input in -cmdenv A=\u0001 -mapper cat", "-cmdenv A: a job's settings"),
        arguments("-conf gone.xml -input in -mapper cat", "gone.xml does not exist"),
        arguments(
            "-D mapred.reduce.tasks=two -input in -mapper cat", "reduces=two: 'two' is no number"),
        arguments("-D mapred.reduce.tasks=-1 -input in -mapper cat", "cannot be negative"),
        arguments("-input in -mapper ''", "-mapper needs a command"),
        arguments("-input in -mapper awk -f bad.awk", "needs quotes around it"),
        arguments("-input in -mapper 'awk 1 | sort'", "awk would take '|' for a file"),
        arguments("-input in -mapper 'awk 1 2>/dev/null'", "Streaming is no shell"),
        arguments("-input in -io escpaed -mapper 'awk 1'", "'escpaed' is no form of record"),
        arguments("-files bad.awk#../x -input in -mapper cat", "within the task's directory"),
        arguments("-input in -mapper 'awk /\uFFFD/'", "-mapper holds text that is not UTF-8"),
        arguments("-mapper cat", "Required argument: -input"),
        arguments("-input in -mapper cat -numReduceTasks two", "takes a number, not 'two'"),
        arguments("-input in -mapper io.mrawk.hadoop.AwkMapper", "set mrawk.map.args"),
        arguments(
            "-input in -mapper 'awk 1' -combiner io.mrawk.hadoop.AwkReducer", "use AwkCombiner"),
        arguments("-input in -mapper cat -reducer 'awk --header 1'", "--header is for a mapper"),
        arguments(
            "-input in -inputformat KeyValueTextInputFormat -mapper 'awk --csv 1'",
            "need TextInputFormat"),
        arguments("-D mrawk.sandbox=true -input in -mapper 'gawk -M 1'", "outside the sandbox"),
        arguments("--trace in -input in -mapper cat", "already exists"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refuses(String commandLine, String message) throws IOException {
    String line = commandLine.replace("--trace in", "--trace " + directory.resolve("in"));
    assertThat(jobs.run(line).refusal()).contains(message);
  }

  @Test
  void keepsAnExistingOutputAndStreamingsStatus() throws IOException {
    JobResult result = jobs.file("out1/kept", "x").run("-input in -mapper 'awk 1'");
    assertThat(result.status()).isEqualTo(4);
    assertThat(jobs.read("out1/kept")).isEqualTo("x");
  }

  @Test
  void saysWhatRunsWhere() throws IOException {
    JobResult result =
        jobs.run(
            "-input in -mapper 'nawk 1' -reducer 'sort -r'"
                + " -combiner org.apache.hadoop.mapred.lib.IdentityReducer");
    assertThat(result.text()).isEqualTo("b 2\t\na 1\t\n");
    assertThat(result.log())
        .startsWith(
            """
            mapper: runs in the JVM, as it is awk: nawk 1
            combiner: runs in the JVM, as a Java class: org.apache.hadoop.mapred.lib.IdentityReducer
            reducer: forks, as sort is not awk: sort -r
            """)
        .doesNotContain("INFO");
  }

  @Test
  void forksAnAwkThatUsesWhatIsLeftOut() throws IOException {
    jobs.file("tools/gawk", "#!/bin/sh\necho \"forked $1\"\ncat >/dev/null\n")
        .file("load.awk", "@load \"readdir\"\n1\n");
    JobResult result =
        jobs.run(
            "-files tools/gawk,load.awk -input in -mapper 'gawk -M 1' -reducer 'gawk -f load.awk'");
    assertThat(result.text()).isEqualTo("forked -f\t\n");
    assertThat(result.log())
        .containsPattern("mapper: forks.*-M")
        .containsPattern("reducer: forks.*@load");
  }

  @Test
  void runsOriginsInTheJvm() throws IOException {
    jobs.file("note", "N")
        .file("load.awk", "@load \"readfile\"\nEND { print chr(65) readfile(\"note\") }\n");
    JobResult result =
        jobs.run(
            "-files load.awk,note -input in -mapper 'gawk -l time 1' -reducer 'gawk -l ordchr -f load.awk'");
    assertThat(result.text()).isEqualTo("AN\t\n");
    assertThat(result.log()).doesNotContain("forks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      BEGIN { system("cat") }                            # forked
      BEGIN { while (("sort" | getline) > 0) print }     # forked
      BEGIN { system(":"); getline; print $1 }           # a
      BEGIN { system(":"); getline < "-"; print $1 }     # a
      BEGIN { system(":") } END { print NR }             # 2
      BEGIN { print "b" | "cat" }                        # b
      """)
  void forksAScriptThatLeavesItsInputToCommands(String script, String output) throws IOException {
    jobs.file("tools/gawk", "#!/bin/sh\necho forked\ncat >/dev/null\n").file("m.awk", script);
    JobResult result = jobs.run("-files tools/gawk,m.awk -input in -mapper 'gawk -f m.awk'");
    assertThat(result.text()).isEqualTo(output + "\t\n");
  }

  @Test
  void forksAnAwkThatIsAskedForItsVersion() throws IOException {
    jobs.file("tools/gawk", "#!/bin/sh\necho \"forked $1\"\ncat >/dev/null\n");
    assertThat(jobs.run("-files tools/gawk -input in -mapper 'gawk --version'").text())
        .isEqualTo("forked --version\t\n");
  }

  @Test
  void anEmptyReducerPassesRecordsThrough() throws IOException {
    assertThat(jobs.run("-input in -mapper 'awk 1' -reducer ''").text())
        .isEqualTo("a 1\t\nb 2\t\n");
  }

  @Test
  void printsTheCheckersWarningsAndRunsTheJob() throws IOException {
    JobResult result =
        jobs.file("sum.awk", "{ total += $2 }\nEND { print totl + total }\n")
            .run("-files sum.awk -input in -mapper 'awk -f sum.awk'");
    assertThat(result.text()).isEqualTo("3\t\n");
    assertThat(result.log())
        .containsPattern("(?s)sum.awk:2:13: warning: 'totl'.*Running job: job_");
  }

  @Test
  void aWarningNamesAnInlineScriptForItsTask() throws IOException {
    assertThat(jobs.run("-input in -mapper \"awk '{ print totl }'\"").log())
        .contains("<mapper>:1:9: warning: 'totl'");
  }

  @Test
  void takesOurClassesByName() throws IOException {
    JobResult result =
        jobs.run(
            "-D \"mrawk.map.args=-v OFS='\\t' '{ print \\$2, \\$1 }'\" -D mrawk.reduce.args=NR==2"
                + " -input in -mapper io.mrawk.hadoop.AwkMapper -reducer io.mrawk.hadoop.AwkReducer");
    assertThat(result.text()).isEqualTo("2\tb\n");
  }

  @Test
  void findsStreamingsClassesByTheirShortNames() throws IOException {
    JobResult result =
        jobs.file("xml/a", "<r>one</r> skip <r>two</r>")
            .run(
                "-input xml -inputreader 'StreamXmlRecordReader,begin=<r>,end=</r>'"
                    + " -mapper \"awk -F[<>] '{ print \\$3 }'\" -reducer NONE");
    assertThat(result.text()).isEqualTo("one\t\ntwo\t\n");
  }

  @Test
  void tracesBothSidesOfTheShuffle() throws IOException {
    JobResult result =
        jobs.file("in/a", "b x 1\na y 2\nb w 3\n")
            .run(
                "--trace "
                    + directory.resolve("trace")
                    + " -D stream.num.map.output.key.fields=2 -D num.key.fields.for.partition=1"
                    + " -input in -mapper \"awk -v OFS=\\t '{ print \\$1, \\$2, \\$3 }'\""
                    + " -reducer cat -numReduceTasks 2"
                    + " -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner");
    assertThat(jobs.read("trace/map-00000")).isEqualTo("[b\tx]\t1\n[a\ty]\t2\n[b\tw]\t3\n");
    assertThat(jobs.read("trace/reduce-00000")).isEqualTo("b\tw\t3\nb\tx\t1\n");
    assertThat(result.text()).isEqualTo("b\tw\t3\nb\tx\t1\na\ty\t2\n");
    assertThat(result.log()).contains("partition 0: 2 records\npartition 1: 1 records\n");
  }

  @Test
  void aMawkScriptIsCheckedAsMawkReadsIt() throws IOException {
    LocalJobs local =
        new LocalJobs(directory)
            .file("lines", "x\n")
            .file("m.awk", "{ switch = $1; print switch \"\\t1\" }");
    JobResult result = local.run("-files m.awk -input lines -mapper 'mawk -f m.awk'");
    assertThat(result.text()).isEqualTo("x\t1\n");
    assertThat(result.log()).doesNotContain("[AWK");
  }

  @Test
  void aTaskHasNoDescriptorsToRead() throws IOException {
    JobResult result =
        new LocalJobs(directory).file("lines", "x\n").run("-input lines -mapper 'awk 1 /dev/fd/3'");
    assertThat(result.failure()).contains("cannot open \"/dev/fd/3\": No such file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      -D mrawk.fast=false                             | input: read by Hadoop's own reader, as mrawk.fast is false
      -D textinputformat.record.delimiter=;           | input: read by Hadoop's own reader, as textinputformat.record.delimiter is set
      -D map.sort.class=org.apache.hadoop.util.HeapSort | shuffle: by Hadoop's own sort and merge, as map.sort.class is set
      """)
  void saysWhenHadoopsOwnCodeRuns(String option, String line) throws IOException {
    LocalJobs local = new LocalJobs(directory).file("lines", "x\n");
    assertThat(local.run(option + " -input lines -mapper 'awk 1'").log().lines()).contains(line);
  }
}
