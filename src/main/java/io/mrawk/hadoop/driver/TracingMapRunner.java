package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.RecordEncoder;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs the job's own map runner, and saves each record that it emits as {@code [key] value}. */
final class TracingMapRunner extends Configured
    implements MapRunnable<Object, Object, Object, Object> {
  @Override
  public void configure(JobConf job) {}

  @Override
  public void run(
      RecordReader<Object, Object> input, OutputCollector<Object, Object> output, Reporter reporter)
      throws IOException {
    JobConf job = (JobConf) getConf();
    @SuppressWarnings("unchecked")
    MapRunnable<Object, Object, Object, Object> runner =
        (MapRunnable<Object, Object, Object, Object>)
            ReflectionUtils.newInstance(job.getClass(Trace.MAP_RUNNER, Object.class), job);
    RecordEncoder encoder = InputForms.withKeyMarked(job);
    ByteBuilder line = new ByteBuilder();
    try (OutputStream file = Trace.create(job, "map")) {
      runner.run(
          input,
          (key, value) -> {
            line.setLength(0);
            encoder.encode(key, value, line);
            file.write(line.array(), 0, line.length());
            output.collect(key, value);
          },
          reporter);
    }
  }
}
