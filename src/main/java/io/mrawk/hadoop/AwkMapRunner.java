package io.mrawk.hadoop;

import io.mrawk.hadoop.task.GroupedTextInput.SplitGroup;
import io.mrawk.hadoop.task.PulledRun;
import io.mrawk.hadoop.task.context.TaskContext;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunner;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Lets an {@link AwkMapper}'s script pull its input, stop early, and print on an empty split. It
 * runs any other mapper as Hadoop's runner does.
 */
public final class AwkMapRunner extends MapRunner<Object, Object, Object, Object> {
  private @Nullable JobConf job;

  @Override
  public void configure(JobConf conf) {
    super.configure(conf);
    job = conf;
  }

  @Override
  public void run(
      RecordReader<Object, Object> input, OutputCollector<Object, Object> output, Reporter reporter)
      throws IOException {
    if (!(getMapper() instanceof AwkMapper)) {
      super.run(input, output, reporter);
      return;
    }
    Object key = input.createKey();
    Object value = input.createValue();
    PulledRun.Records records =
        (encoder, out) -> {
          boolean more = input.next(key, value);
          if (more) {
            encoder.encode(key, value, out);
          }
          return more;
        };
    TaskContext task = TaskContext.of(Objects.requireNonNull(job), output, reporter);
    if (reporter.getInputSplit() instanceof SplitGroup group) {
      PulledRun.mapGroup(task, group, records);
    } else {
      InputSplit split = reporter.getInputSplit();
      PulledRun.map(task, split instanceof FileSplit file ? PulledRun.newApi(file) : null, records);
    }
  }
}
