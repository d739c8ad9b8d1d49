package io.mrawk.hadoop.program;

import io.mrawk.format.FilePart;
import io.mrawk.hadoop.program.ProgramInput.ProgramSplit;
import io.mrawk.hadoop.task.PulledRun;
import io.mrawk.hadoop.task.ScriptRun;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Runs BEGIN without its output, and then the main rules on one split. Its sums and steps go to the
 * reducers.
 */
public final class ProgramMap implements MapRunnable<Object, Object, Object, Object> {
  /** What to take off a file's full name, so that FILENAME has it as -input does. */
  public static final String NAME_PREFIX = "mrawk.program.name.prefix";

  private @Nullable JobConf conf;

  @Override
  public void configure(JobConf job) {
    conf = job;
  }

  @Override
  public void run(
      RecordReader<Object, Object> unused,
      OutputCollector<Object, Object> shuffle,
      Reporter reporter)
      throws IOException {
    JobConf job = Objects.requireNonNull(conf);
    ProgramSplit split = (ProgramSplit) reporter.getInputSplit();
    TaskContext task = TaskContext.of(job, shuffle, reporter);
    job.set(MRJobConfig.MAP_INPUT_FILE, split.getPath().toString());
    job.setLong(MRJobConfig.MAP_INPUT_START, split.getStart());

    ScriptRun script = new ScriptRun(task, Phase.MAP, /* isWholeProgram= */ true);
    PartFiles printed = new PartFiles(job, script.files);
    ProgramShuffle blocks = new ProgramShuffle(task, script.calls);
    String name = split.getPath().toString();
    String prefix = job.getRaw(NAME_PREFIX);
    FilePart part =
        script
            .open(PulledRun.newApi(split))
            .part(
                prefix != null && name.startsWith(prefix) ? name.substring(prefix.length()) : name);
    script.inSession(
        printed,
        session -> {
          printed.startSplit(split.number);
          session.runSplit(
              ProgramShuffle.wayOf(job),
              split.number,
              part,
              ProgramInput.filesBefore(split, task, script.calls),
              blocks);
          blocks.flush();
          return 0;
        });
    printed.countBytes(task);
  }
}
