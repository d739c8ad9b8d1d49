package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.CompileException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The task classes without the driver. */
class TaskClassesTest {
  private final List<String> records = new ArrayList<>();
  private final OutputCollector<Object, Object> output =
      (key, value) -> records.add(key + "=" + value);

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"mapred", "mapreduce"})
  void aJavaJobRunsScripts(String api) throws Exception {
    new LocalJobs(directory)
        .file("in/a", "b 1\na 2\nb 3\n")
        .file("in/empty", "")
        // The project's own directory has a file of this name, which must not be the one that runs.
        .file("pom.xml", JavaJobs.SUM);
    Path out = directory.resolve("out");
    Job job = JavaJobs.build(api, directory.resolve("pom.xml"), directory + "/in", out.toString());

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(job.getConfiguration().getBoolean("mapred.mapper.new-api", false))
        .isEqualTo(api.equals("mapreduce"));
    assertThat(new JobResult(0, "", out).text().lines()).containsOnly("a\t2", "b\t4", "maps\t2");
    assertThat(job.getCounters().findCounter("g", "records").getValue()).isEqualTo(3);
  }

  @Test
  void theHelperCompilesAtOnce() {
    AwkJob job = AwkJob.of(new JobConf());
    assertThatThrownBy(() -> job.mapper("{ print ( }")).isInstanceOf(CompileException.class);
    assertThatThrownBy(() -> job.reducer("-f", "pom.xml")).hasMessageContaining("not been shipped");
  }

  @Test
  void aMapperWorksUnderHadoopsOwnRunner() throws IOException {
    AwkMapper mapper = mapper("'{ n += $1 } END { print \"sum\\t\" n }'");
    for (int i = 0; i < 300_000; i++) {
      mapper.map(new Text("ignored"), new Text("2"), output, Reporter.NULL);
    }
    mapper.close();
    assertThat(records).containsExactly("sum=600000");
  }

  /** On an empty split, Hadoop's runner never gives the mapper a collector. */
  @Test
  void thatRunnerCannotLoseWhatAnEmptySplitPrints() throws IOException {
    mapper("1").close();
    assertThatThrownBy(mapper("'END { print NR }'")::close)
        .hasMessageContaining("mapred.map.runner.class");
  }

  @Test
  void aMissingSettingIsNamed() {
    AwkCombiner combiner = new AwkCombiner();
    combiner.configure(new JobConf());
    assertThatThrownBy(() -> reduceOne(combiner, Reporter.NULL))
        .hasMessageContaining("mrawk.combine.args");
  }

  /** A class mapper leaves the key type at LongWritable, and configure is too late to set it. */
  @Test
  void aKeyTypeThatDoesNotFitIsNamed() {
    JobConf job = new JobConf();
    job.setMapperClass(AwkMapper.class);
    job.set("mrawk.map.args", "1");
    AwkMapper mapper = new AwkMapper();
    mapper.configure(job);
    assertThatThrownBy(mapper::close).hasMessageContaining("mapreduce.map.output.key.class");
  }

  @Test
  void soIsOneThatASequenceFileWouldRefuse() {
    JobConf job = job("reduce", "1");
    job.setReducerClass(AwkReducer.class);
    job.setOutputFormat(SequenceFileOutputFormat.class);
    AwkReducer reducer = new AwkReducer();
    reducer.configure(job);
    assertThatThrownBy(reducer::close).hasMessageContaining("mapreduce.job.output.key.class");
  }

  @Test
  void aCombinerNeedsNoCounters() throws IOException {
    AwkCombiner combiner = new AwkCombiner();
    JobConf job = job("combine", "'{ print; print \"reporter:counter:g,n,1\" > \"/dev/stderr\" }'");
    job.setMapOutputKeyClass(Text.class);
    combiner.configure(job);
    reduceOne(combiner, Reporter.NULL);
    combiner.close();
    assertThat(records).containsExactly("k=v");
  }

  /** Hadoop calls close after a failure, and an exception from there would hide the first. */
  @Test
  void aFailureIsThrownOnceThoughHadoopClosesTwice() throws IOException {
    AwkReducer reducer = new AwkReducer();
    reducer.configure(job("reduce", "'{ exit 1 }'"));
    reduceOne(reducer, Reporter.NULL);
    assertThatThrownBy(reducer::close).hasMessageContaining("status 1");
    reducer.close();
  }

  @Test
  @Timeout(120)
  void aBusyScriptReportsProgressAndStatus() throws IOException {
    Path signal = directory.resolve("progressed");
    Reporter reporter =
        (Reporter)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Reporter.class},
                (proxy, method, args) -> {
                  if (method.getName().equals("progress")) {
                    Files.writeString(signal, "done\n");
                  } else if (method.getName().equals("setStatus")) {
                    records.add("status " + args[0]);
                  }
                  return null;
                });
    AwkReducer reducer = new AwkReducer();
    reducer.configure(
        job(
            "reduce",
            "-v f=%s '{ print \"reporter:status: busy \" > \"/dev/stderr\";".formatted(signal)
                + " while ((getline < f) <= 0) close(f); print }'"));
    reduceOne(reducer, reporter);
    reducer.close();
    assertThat(records).containsExactly("status busy", "done=");
  }

  private void reduceOne(
      org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> reducer, Reporter reporter)
      throws IOException {
    reducer.reduce(new Text("k"), List.<Object>of(new Text("v")).iterator(), output, reporter);
  }

  private static AwkMapper mapper(String arguments) {
    AwkMapper mapper = new AwkMapper();
    mapper.configure(job("map", arguments));
    return mapper;
  }

  private static JobConf job(String phase, String arguments) {
    JobConf job = new JobConf();
    job.set("mrawk." + phase + ".args", arguments);
    return job;
  }

  @Test
  void aMapOfTheNewApiSaysHowFarItIs() throws Exception {
    Path go = directory.resolve("go");
    new LocalJobs(directory)
        .file("in/a", "some words\n".repeat(100_000))
        .file(
            "m.awk",
            "NR == 50000 { while ((getline < f) <= 0) { close(f); system(\"sleep 0.1\") } }");
    Job job =
        JavaJobs.build(
            "mapreduce", directory.resolve("m.awk"), directory + "/in", directory + "/out");
    AwkJob.of(job).mapper("-v", "f=" + go, "-f", directory + "/m.awk");
    job.setNumReduceTasks(0);
    job.getConfiguration().setInt("mapreduce.task.progress-report.interval", 100);
    job.submit();
    for (int i = 0; i < 600 && job.mapProgress() < 0.4; i++) {
      Thread.sleep(50);
    }
    float progress = job.mapProgress();
    Files.writeString(go, "go\n");
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(progress).isBetween(0.4f, 0.7f);
  }
}
