package io.mrawk.hadoop.program;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.format.Blocks;
import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.shuffle.ReduceInput;
import io.mrawk.hadoop.task.ScriptRun;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.job.Phase;
import io.mrawk.run.RecordQueue;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Runs BEGIN, the sums and steps that the maps have passed on, and its share of END. */
public final class ProgramReduce implements Reducer<Text, Text, Object, Object> {
  /** Whether a job with one reducer could have run by key. */
  public static final String COULD_RUN_BY_KEY = "mrawk.program.could.run.by.key";

  private @Nullable JobConf conf;
  private boolean hasRun;

  @Override
  public void configure(JobConf job) {
    conf = job;
  }

  @Override
  public void reduce(
      Text key, Iterator<Text> blocks, OutputCollector<Object, Object> unused, Reporter reporter)
      throws IOException {
    run(TaskContext.of(Objects.requireNonNull(conf), unused, reporter), key, blocks);
  }

  /** With no input, BEGIN and END still run. */
  @Override
  public void close() throws IOException {
    if (!hasRun) {
      run(
          TaskContext.discarding(Objects.requireNonNull(conf)),
          new Text(),
          Collections.emptyIterator());
    }
  }

  private void run(TaskContext task, Text key, Iterator<Text> blocks) throws IOException {
    hasRun = true;
    try {
      merge(task, key, blocks);
    } catch (TaskFailure | OutOfMemoryError e) {
      if (!(e instanceof OutOfMemoryError || e.getCause() instanceof OutOfMemoryError)) {
        throw e;
      }
      throw new TaskFailure(
          "the script's state does not fit in the reducer's heap of %d MB. %s %s, or for a local job MRAWK_OPTS=-Xmx..."
              .formatted(
                  Runtime.getRuntime().maxMemory() >> 20,
                  task.conf().getBoolean(COULD_RUN_BY_KEY, false)
                      ? "Add -numReduceTasks 4 to this command, so that each reducer holds one key at a time; or raise"
                      : "Raise",
                  MRJobConfig.REDUCE_MEMORY_MB));
    }
  }

  private static void merge(TaskContext task, Text key, Iterator<Text> blocks) throws IOException {
    ScriptRun script = new ScriptRun(task, Phase.REDUCE, /* isWholeProgram= */ true);
    PartFiles printed = new PartFiles((JobConf) task.conf(), script.files);
    Way way = ProgramShuffle.wayOf(task.conf());
    int number = task.conf().getInt(MRJobConfig.TASK_PARTITION, 0);
    if (number == 0) {
      printed.start(0);
    }
    ReduceInput direct = FastShuffle.directInput(blocks);
    RecordQueue ready = new RecordQueue();
    Blocks all =
        () -> {
          boolean hasMore =
              !ready.isEmpty() || script.calls.call(true, () -> fill(ready, direct, key, blocks));
          return hasMore ? ready.take() : null;
        };
    script.inSession(
        printed,
        session -> {
          session.mergeSplits(
              way,
              all,
              number,
              task.conf().getInt(MRJobConfig.NUM_REDUCES, 1),
              () -> printed.startEnd(number));
          if (way == Way.ONE_REDUCER) {
            printed.startEnd(0);
          }
          return session.finish();
        });
    printed.countBytes(task);
  }

  /** Hadoop reuses its keys and values, so they are copied; false if there are no more. */
  private static boolean fill(
      RecordQueue ready, @Nullable ReduceInput direct, Text key, Iterator<Text> blocks)
      throws IOException {
    ByteCollector copy =
        (bytes, keyStart, keyEnd, blockStart, blockEnd) -> {
          ready.record(bytes, keyStart, keyEnd);
          ready.record(bytes, blockStart, blockEnd);
        };
    while (ready.bytes() < ProgramShuffle.BATCH_BYTES
        && (direct == null ? blocks.hasNext() : direct.next(copy))) {
      if (direct == null) {
        ready.record(key.getBytes(), 0, key.getLength());
        Text block = blocks.next();
        ready.record(block.getBytes(), 0, block.getLength());
      }
    }
    return !ready.isEmpty();
  }
}
