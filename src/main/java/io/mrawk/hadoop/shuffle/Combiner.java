package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.RecordCursor;
import io.mrawk.hadoop.shuffle.segment.SegmentWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Writes sorted records through the job's combiner, or as they are if it has none. */
final class Combiner {
  private final Task.@Nullable CombinerRunner<Object, Object> runner;
  private final Counters.Counter outputRecords;

  Combiner(JobConf job, TaskAttemptID task, Task.TaskReporter reporter)
      throws ClassNotFoundException {
    Counters.Counter inputRecords = reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS);
    outputRecords = reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS);
    runner = Task.CombinerRunner.create(job, task, inputRecords, reporter, null);
  }

  void write(RecordCursor records, SegmentWriter writer) throws IOException {
    if (runner == null) {
      writer.writeAll(records);
      return;
    }
    try {
      runner.combine(new RawRecords(records), (key, value) -> collect(key, value, writer));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException("the combiner was interrupted").initCause(e);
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
