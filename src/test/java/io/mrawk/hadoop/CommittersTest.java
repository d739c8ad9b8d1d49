package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a task writes by itself reaches the output under any committer, and only if it should. */
class CommittersTest {
  private static final String MANIFEST =
      "org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory";
  private static final String MAPPER =
      "{ x = 1 / $1; print > \"output/side\"; print > \"no/file\" }";
  private static final String REDUCER = "END { print NR > \"output/count\" }";

  @TempDir private Path directory;
  private LocalJobs jobs;

  /** Like some committers for S3, it has tasks write straight into the output directory. */
  public static final class InPlace extends FileOutputCommitter {
    @Override
    public org.apache.hadoop.fs.Path getWorkPath(
        TaskAttemptContext task, org.apache.hadoop.fs.Path output) {
      return output;
    }

    @Override
    public boolean needsTaskCommit(TaskAttemptContext task) {
      return false;
    }
  }

  /** It knows nothing of files. */
  public static final class Idle extends OutputCommitter {
    @Override
    public void setupJob(JobContext job) {}

    @Override
    public void setupTask(TaskAttemptContext task) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext task) {
      return false;
    }

    @Override
    public void commitTask(TaskAttemptContext task) {}

    @Override
    public void abortTask(TaskAttemptContext task) {}
  }

  @BeforeEach
  void writeInput() throws IOException {
    jobs = new LocalJobs(directory).file("in/a", "1\n0\n");
  }

  private JobResult stream(Class<?> committer, String job) throws IOException {
    return jobs.run("-D mapred.output.committer.class=" + committer.getName() + " " + job);
  }

  private static void assertAllFiles(JobResult result) throws IOException {
    assertThat(result.extras())
        .containsEntry("side-m-00000", "1\n")
        .containsEntry("_files/no/file-m-00000", "1\n")
        .containsEntry("count-r-00000", "0\n")
        .containsKey("_bad-records/part-m-00000")
        .hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(classes = {InPlace.class, Idle.class})
  void aStreamingJobsFilesArrive(Class<?> committer) throws IOException {
    jobs.file("m.awk", MAPPER).file("r.awk", REDUCER);

    assertAllFiles(
        stream(
            committer,
            "-D mrawk.bad.records.max=1 -D mapreduce.job.maps=1 -files m.awk,r.awk -input in -mapper 'awk -f m.awk' -reducer 'awk -f r.awk'"));
  }

  @ParameterizedTest
  @ValueSource(classes = {InPlace.class, Idle.class})
  void aProgramsPartsArrive(Class<?> committer) throws IOException {
    jobs.file("p.awk", "1; END { print NR }");

    assertThat(stream(committer, "-files p.awk -input in -program 'awk -f p.awk'").text())
        .isEqualTo("1\n0\n2\n");
  }

  @ParameterizedTest
  @ValueSource(classes = {InPlace.class, Idle.class})
  void aGroupsPartsArrive(Class<?> committer) throws IOException {
    jobs.file("in/b", "22\n");
    JobResult result =
        stream(committer, "-D mrawk.group.splits=true -input in -mapper 'awk 1' -reducer NONE");

    assertThat(result.log()).contains("share a task");
    assertThat(result.parts())
        .containsOnly(Map.entry("part-00000", "1\t\n0\t\n"), Map.entry("part-00001", "22\t\n"));
  }

  @Test
  void filesArriveUnderTheNewApisDefaultCommitter() throws Exception {
    assertAllFiles(run(newApiJob()));
  }

  @Test
  void filesArriveUnderTheManifestCommitter() throws Exception {
    Job job = newApiJob();
    assumeTrue(job.getConfiguration().getClassByNameOrNull(MANIFEST) != null);
    job.getConfiguration().set("mapreduce.outputcommitter.factory.class", MANIFEST);

    assertAllFiles(run(job));
  }

  @Test
  void filesArriveWhenTheOutputFormatWritesNone() throws Exception {
    Job job = newApiJob();
    job.setOutputFormatClass(NullOutputFormat.class);

    assertAllFiles(run(job));
  }

  /** The second version of Hadoop's committer moves a task's files as soon as that task ends. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                  | -mapper 'awk 1' -reducer NONE
          -D mrawk.fast=false | -mapper 'awk 1' -reducer NONE
          ``                  | -program 'awk 1'
          """)
  void noSplitOfARefusedFileIsCommitted(String settings, String phases) throws IOException {
    jobs.file("rows", "PAR1\25\4\n\0\1\n" + "text by chance\n".repeat(100));
    JobResult result =
        jobs.run(
            "-D mapreduce.job.maps=4 -D mapreduce.fileoutputcommitter.algorithm.version=2 "
                + settings
                + " -input rows "
                + phases);

    assertThat(result.failure()).contains("rows: it is cut short");
    assertThat(result.output()).doesNotExist();
  }

  private Job newApiJob() throws IOException {
    Configuration conf = new Configuration();
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    conf.setInt("mrawk.bad.records.max", 1);
    Job job = Job.getInstance(conf);
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(directory + "/in"));
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(directory + "/out"));
    AwkJob.of(job).mapper(MAPPER).reducer(REDUCER);
    return job;
  }

  private JobResult run(Job job) throws Exception {
    return new JobResult(job.waitForCompletion(false) ? 0 : 1, "", directory.resolve("out"));
  }
}
