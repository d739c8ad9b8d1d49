package io.mrawk.hadoop.task;

import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.shuffle.ReduceInput;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskContext.WorkPath;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SkipBadRecords;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Feeds every group of sorted records to one run of a script, under either of Hadoop's APIs. */
public abstract class GroupTask extends Reducer<Object, Object, Object, Object>
    implements org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> {
  private final Phase phase;
  private @Nullable JobConf job;
  private @Nullable PushedRun run;
  private boolean hasStarted;

  protected GroupTask(Phase phase) {
    this.phase = phase;
  }

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    job = (JobConf) context.getConfiguration();
    try {
      while (context.nextKey()) {
        PushedRun started = run != null ? run : start(TaskContext.of(context));
        for (Object value : context.getValues()) {
          started.push(context.getCurrentKey(), value);
        }
      }
    } catch (Throwable failure) {
      abandon();
      throw failure;
    }
    finish(WorkPath.of(context));
  }

  @Override
  public final void configure(JobConf conf) {
    job = conf;
    // As in Streaming, a job that asks to skip bad records gets no count of processed groups.
    SkipBadRecords.setAutoIncrReducerProcCount(conf, false);
  }

  @Override
  public final void reduce(
      Object key, Iterator<Object> values, OutputCollector<Object, Object> out, Reporter reporter)
      throws IOException {
    PushedRun started = run;
    if (started == null) {
      TaskContext task = TaskContext.of(Objects.requireNonNull(job), out, reporter);
      boolean readsText =
          phase == Phase.REDUCE
              && task.isWholeTask(phase)
              && phase.inputForm(task.conf()::get).equals("text");
      ReduceInput partition = readsText ? FastShuffle.directInput(values) : null;
      if (partition != null) {
        hasStarted = true;
        PulledRun.reduce(task, partition);
        return;
      }
      started = start(task);
    }
    try {
      while (values.hasNext()) {
        started.push(key, values.next());
      }
    } catch (Throwable failure) {
      abandon();
      throw failure;
    }
  }

  /** Hadoop closes a reducer whose input has failed too, and END must not run on a part of it. */
  private void abandon() {
    if (run != null) {
      run.abandon();
    }
  }

  @Override
  public final void close() throws IOException {
    finish(WorkPath.of(Objects.requireNonNull(job)));
  }

  /** A reducer with no input still runs and can fail, but as in Streaming its output is dropped. */
  private void finish(WorkPath workPath) throws IOException {
    if (!hasStarted && phase == Phase.REDUCE) {
      start(TaskContext.discarding(Objects.requireNonNull(job), workPath));
    }
    if (run != null) {
      run.finish();
    }
  }

  private PushedRun start(TaskContext task) throws IOException {
    hasStarted = true;
    run = new PushedRun(task, phase);
    return run;
  }
}
