package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.form.InputForms;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs the job's own map runner, with its input cut to a sample or its output saved in a trace. */
final class WatchingRunner extends Configured
    implements MapRunnable<Object, Object, Object, Object> {
  private static final String OWN_RUNNER = "mrawk.watched.map.runner.class";

  static void install(JobConf job) {
    job.setIfUnset(OWN_RUNNER, job.getMapRunnerClass().getName());
    job.setMapRunnerClass(WatchingRunner.class);
  }

  @Override
  public void configure(JobConf job) {}

  @Override
  public void run(
      RecordReader<Object, Object> all, OutputCollector<Object, Object> output, Reporter reporter)
      throws IOException {
    Configuration job = getConf();
    @SuppressWarnings("unchecked")
    MapRunnable<Object, Object, Object, Object> runner =
        (MapRunnable<Object, Object, Object, Object>)
            ReflectionUtils.newInstance(job.getClass(OWN_RUNNER, Object.class), job);
    FirstRecords input = new FirstRecords(all, new AtomicLong(SharedProperties.mostRecords(job)));
    if (job.get(Trace.DIRECTORY) == null) {
      runner.run(input, output, reporter);
      return;
    }
    Trace.Lines lines = Trace.Lines.create(job, "map", InputForms.withKeyMarked(job));
    try {
      runner.run(input, (key, value) -> output.collect(key, lines.save(key, value)), reporter);
    } finally {
      lines.file().close();
    }
  }

  private record FirstRecords(RecordReader<Object, Object> all, AtomicLong left)
      implements RecordReader<Object, Object> {
    @Override
    public boolean next(Object key, Object value) throws IOException {
      return left.getAndDecrement() > 0 && all.next(key, value);
    }

    @Override
    public Object createKey() {
      return all.createKey();
    }

    @Override
    public Object createValue() {
      return all.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return all.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return all.getProgress();
    }

    @Override
    public void close() throws IOException {
      all.close();
    }
  }
}
