package io.mrawk.hadoop;

import io.mrawk.hadoop.task.PulledRun;
import io.mrawk.hadoop.task.PushedRun;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the awk arguments in {@code mrawk.map.args} over a split, under either of Hadoop's APIs.
 * With the {@code mapred} API, use it with {@link AwkMapRunner}.
 */
public final class AwkMapper extends Mapper<Object, Object, Object, Object>
    implements org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object> {
  static {
    // Stock Streaming loads a mapper class in the client and offers it no other say in the job.
    // Defaults reach every job of the JVM, so they are added only while Streaming builds one.
    if (isBuildingStreamingJob()) {
      Configuration.addDefaultResource("io/mrawk/hadoop/streaming-defaults.xml");
    }
  }

  private @Nullable JobConf job;
  private @Nullable PushedRun run;
  private boolean hasStarted;

  @Override
  public void run(Context context) throws IOException {
    PulledRun.map(
        TaskContext.of(context),
        context.getInputSplit() instanceof FileSplit split ? split : null,
        (encoder, out) -> {
          boolean more = context.nextKeyValue();
          if (more) {
            encoder.encode(context.getCurrentKey(), context.getCurrentValue(), out);
          }
          return more;
        });
  }

  @Override
  public void configure(JobConf conf) {
    job = conf;
  }

  @Override
  public void map(Object key, Object value, OutputCollector<Object, Object> out, Reporter reporter)
      throws IOException {
    if (run == null) {
      run = start(out, reporter);
    }
    run.push(key, value);
  }

  @Override
  public void close() throws IOException {
    if (!hasStarted) {
      run = start(AwkMapper::refuse, Reporter.NULL);
    }
    if (run != null) {
      run.finish();
    }
  }

  private PushedRun start(OutputCollector<Object, Object> out, Reporter reporter)
      throws IOException {
    hasStarted = true;
    return new PushedRun(TaskContext.of(Objects.requireNonNull(job), out, reporter), Phase.MAP);
  }

  private static void refuse(Object key, Object value) throws IOException {
    throw new IOException(
        "the script printed on an empty split, where Hadoop's map runner takes no output:"
            + " set mapred.map.runner.class to "
            + AwkMapRunner.class.getName());
  }

  private static boolean isBuildingStreamingJob() {
    return Stream.of(Thread.currentThread().getStackTrace())
        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
        .anyMatch("org.apache.hadoop.streaming.StreamJob.setJobConf"::equals);
  }
}
