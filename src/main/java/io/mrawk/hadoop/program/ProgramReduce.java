package io.mrawk.hadoop.program;

import io.mrawk.hadoop.task.ScriptRun;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Runs BEGIN, takes in what the maps have added to the results in the order of the input, and runs
 * END.
 */
public final class ProgramReduce implements Reducer<LongWritable, BytesWritable, Object, Object> {
  private @Nullable JobConf conf;
  private boolean hasRun;

  /** Makes all blocks one group. */
  public static final class SingleGroup implements RawComparator<LongWritable> {
    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      return 0;
    }

    @Override
    public int compare(LongWritable unusedLeft, LongWritable unusedRight) {
      return 0;
    }
  }

  @Override
  public void configure(JobConf job) {
    conf = job;
  }

  @Override
  public void reduce(
      LongWritable first,
      Iterator<BytesWritable> blocks,
      OutputCollector<Object, Object> unused,
      Reporter reporter)
      throws IOException {
    run(TaskContext.of(Objects.requireNonNull(conf), unused, reporter), blocks);
  }

  /** With no input, BEGIN and END still run. */
  @Override
  public void close() throws IOException {
    if (!hasRun) {
      run(TaskContext.discarding(Objects.requireNonNull(conf)), Collections.emptyIterator());
    }
  }

  private void run(TaskContext task, Iterator<BytesWritable> blocks) throws IOException {
    hasRun = true;
    try {
      merge(task, blocks);
    } catch (TaskFailure | OutOfMemoryError e) {
      if (!(e instanceof OutOfMemoryError || e.getCause() instanceof OutOfMemoryError)) {
        throw e;
      }
      throw new TaskFailure(
          "the script's results do not fit in the reducer's heap of %d MB. Raise %s, or for a local job MRAWK_OPTS=-Xmx...; or write a mapper and a reducer, which hold one key at a time"
              .formatted(Runtime.getRuntime().maxMemory() >> 20, MRJobConfig.REDUCE_MEMORY_MB));
    }
  }

  private static void merge(TaskContext task, Iterator<BytesWritable> blocks) throws IOException {
    ScriptRun script = ScriptRun.ofProgram(task, Phase.REDUCE);
    PartFiles printed = new PartFiles((JobConf) task.conf(), script.files());
    printed.startBeginning();
    script.inSession(
        printed,
        session -> {
          while (blocks.hasNext()) {
            session.mergeSplit(blocks.next().copyBytes());
          }
          printed.startEnd();
          return session.finish();
        });
    printed.countBytes(task);
  }
}
