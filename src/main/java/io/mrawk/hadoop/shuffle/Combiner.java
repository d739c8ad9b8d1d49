package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.RecordCursor;
import io.mrawk.hadoop.shuffle.segment.SegmentWriter;
import io.mrawk.hadoop.task.context.TaskContext;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** The job's combiner, as Hadoop runs it. */
record Combiner(Task.CombinerRunner<Object, Object> runner, Counters.Counter outputRecords) {
  /** Null if the job has none. Its counters are made all the same, as Hadoop's are. */
  static @Nullable Combiner of(JobConf job, TaskAttemptID task, Task.TaskReporter reporter)
      throws ClassNotFoundException {
    Counters.Counter read = reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS);
    Counters.Counter written = reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS);
    Task.CombinerRunner<Object, Object> runner =
        Task.CombinerRunner.create(job, task, read, reporter, null);
    return runner == null ? null : new Combiner(runner, written);
  }

  /** Writes sorted records through a combiner, or as they are. */
  static void write(@Nullable Combiner combiner, RecordCursor records, SegmentWriter writer)
      throws IOException {
    try {
      if (combiner == null) {
        writer.writeAll(records);
      } else {
        combiner.runner.combine(
            new RawRecords(records), (key, value) -> combiner.collect(key, value, writer));
      }
    } catch (InterruptedException e) {
      throw TaskContext.interrupted();
    } catch (ClassNotFoundException e) {
      throw new IOException("the combiner needs a class that is missing", e);
    }
  }

  private synchronized void collect(Object key, Object value, SegmentWriter writer)
      throws IOException {
    Text keyText = text(key, "key", "combiner");
    Text valueText = text(value, "value", "combiner");
    writer.write(
        keyText.getBytes(), 0, keyText.getLength(), valueText.getBytes(), 0, valueText.getLength());
    outputRecords.increment(1);
  }

  /** Checks the type of a key or value. A subclass could serialise itself in another way. */
  static Text text(Object written, String role, String writer) throws IOException {
    if (written.getClass() != Text.class) {
      throw new IOException(
          "Type mismatch in %s from %s: the job declares %s but got %s"
              .formatted(role, writer, Text.class.getName(), written.getClass().getName()));
    }
    return (Text) written;
  }
}
