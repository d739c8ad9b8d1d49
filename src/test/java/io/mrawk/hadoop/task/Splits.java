package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.hadoop.AwkMapper;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.job.Phase;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Reads a split as a mapper does. */
final class Splits {
  private Splits() {}

  /** What the script prints. Text is one character a byte. */
  static String read(JobConf conf, FileSplit split, String arguments) throws IOException {
    JobConf job = new JobConf(conf);
    job.set(Phase.MAP.argumentsSetting(), arguments);
    job.set("mapred.mapper.class", AwkMapper.class.getName());
    job.set("stream.map.output", "escaped");
    job.setNumReduceTasks(0);
    StringBuilder text = new StringBuilder();
    OutputCollector<Object, Object> output =
        (key, value) -> text.append(new String(((Text) key).copyBytes(), ISO_8859_1)).append('\n');
    PulledRun.map(
        TaskContext.of(job, output, Reporter.NULL),
        PulledRun.newApi(split),
        (encoder, out) -> false);
    return text.toString();
  }
}
