package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure of Hadoop's reader or writer fails the task, whatever the script does. */
class HostFailuresTest {
  private static final int LINES = 100_000;

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeInput() throws IOException {
    jobs = new LocalJobs(directory).file("in", "some words\n".repeat(LINES));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ print }",
        "{ print > \"/dev/stdout\" }",
        "{ print | \"cat\" }",
        "END { system(\"cat in\") }",
        "END { while (i++ < 2000) print i }"
      })
  void aFailedWriteFailsTheTask(String rules) throws IOException {
    jobs.file("m.awk", "BEGIN { PROCINFO[\"NONFATAL\"] = 1 }\n" + rules);
    JobResult result =
        jobs.run(
            "-D stream.non.zero.exit.is.failure=false -files m.awk -input in -mapper 'awk -f m.awk' -reducer NONE -outputformat '"
                + FailingWriter.class.getName()
                + "'");
    assertThat(result.failure())
        .containsPattern("cannot write its output to .*: the disk has failed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ n++ }",
        "BEGIN { while ((getline line < \"-\") > 0) n++ }",
        "BEGIN { while ((getline) > 0) n++ }"
      })
  void endDoesNotRunOnTruncatedInput(String rules) throws IOException {
    jobs.file("m.awk", rules + "\nEND { print n > \"total\"; print 1 / (n - n) }");
    JobResult result =
        jobs.run(
            "-files m.awk -input in -mapper 'awk -f m.awk' -inputformat '"
                + FailingReader.class.getName()
                + "'");
    assertThat(result.failure())
        .containsPattern("cannot read .*/in.*: the block is missing")
        .doesNotContain("division");
    assertThat(directory.resolve("total")).doesNotExist();
  }

  @Test
  void aScriptsOwnErrorComesBeforeTheWriteThatFollowsIt() throws IOException {
    jobs.file("m.awk", "NR < 2000 { print } NR == 2000 { print 1 / (NR - NR) }");
    JobResult result =
        jobs.run(
            "-files m.awk -input in -mapper 'awk -f m.awk' -reducer NONE -outputformat '"
                + FailingWriter.class.getName()
                + "'");
    assertThat(result.failure()).contains("division by zero");
  }

  @Test
  void tooManyCountersCannotBePassedOver() throws IOException {
    jobs.file(
        "m.awk",
        "BEGIN { PROCINFO[\"NONFATAL\"] = 1; while (i++ < 200) print \"reporter:counter:g,\" i \",1\" > \"/dev/stderr\" }");
    assertThat(jobs.run("-files m.awk -input in -mapper 'awk -f m.awk'").failure())
        .contains("too many counters");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, LINES})
  void aReducerWhoseInputFailsIsClosedWithoutEnd(int values) throws IOException {
    Path total = directory.resolve("total");
    AwkReducer reducer = reducer("-v f=" + total + " 'END { print NR > f; exit 1 }'");
    Iterator<Object> failing =
        IntStream.rangeClosed(0, values)
            .<Object>mapToObj(
                i -> {
                  if (i == values) {
                    throw new UncheckedIOException(new IOException("checksum error"));
                  }
                  return new Text("value");
                })
            .iterator();
    assertThatThrownBy(
            () -> reducer.reduce(new Text("k"), failing, (key, value) -> {}, Reporter.NULL))
        .hasMessageContaining("checksum error");
    reducer.close();
    assertThat(total).doesNotExist();
  }

  /** From JDK 24 on, a thread does not inherit its user. Closing as nobody shows the same here. */
  @ParameterizedTest
  @ValueSource(strings = {"1", "'{ print | \"cat\" }'", "'END { printf \"unended\" }'"})
  void hadoopIsCalledAsTheTasksUser(String script) throws Exception {
    List<String> users = new CopyOnWriteArrayList<>();
    AwkReducer reducer = reducer(script);
    PrivilegedExceptionAction<AwkReducer> reduce =
        () -> {
          reducer.reduce(
              new Text("k"),
              List.<Object>of(new Text("v")).iterator(),
              (key, value) -> users.add(UserGroupInformation.getCurrentUser().getUserName()),
              Reporter.NULL);
          return reducer;
        };
    UserGroupInformation.createRemoteUser("etl").doAs(reduce).close();
    assertThat(users).containsExactly("etl");
  }

  private static AwkReducer reducer(String arguments) {
    JobConf job = new JobConf();
    job.set("mrawk.reduce.args", arguments);
    AwkReducer reducer = new AwkReducer();
    reducer.configure(job);
    return reducer;
  }

  /** Text output in which one write fails, and the later ones succeed. */
  public static final class FailingWriter extends TextOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(
        FileSystem files, JobConf job, String name, Progressable progress) throws IOException {
      RecordWriter<Object, Object> writer = super.getRecordWriter(files, job, name, progress);
      return new RecordWriter<>() {
        private int left = 1000;

        @Override
        public void write(Object key, Object value) throws IOException {
          if (--left == 0) {
            throw new IOException("the disk has failed");
          }
          writer.write(key, value);
        }

        @Override
        public void close(Reporter reporter) throws IOException {
          writer.close(reporter);
        }
      };
    }
  }

  /** Text input that fails half-way. */
  public static final class FailingReader extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) throws IOException {
      return new LineRecordReader(job, (FileSplit) split) {
        private int left = LINES / 2;

        @Override
        public synchronized boolean next(LongWritable key, Text value) throws IOException {
          if (--left == 0) {
            throw new IOException("the block is missing");
          }
          return super.next(key, value);
        }
      };
    }
  }
}
