package io.mrawk.hadoop.program;

import io.mrawk.hadoop.task.TaskFiles;
import io.mrawk.hadoop.task.TaskFiles.OpenFile;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.text.BlockOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.jspecify.annotations.Nullable;

/**
 * A task's standard output. The part files are numbered in the order of the output: first what
 * comes before the job's input, then one for each split, then one for each reducer. None is made to
 * stay empty.
 */
final class PartFiles extends BlockOutput {
  private final TaskFiles files;
  private final int splits;
  private final int reducers;
  private final List<OpenFile> parts = new ArrayList<>();
  private int number = -1;
  private @Nullable OpenFile part;

  /** Until a part is chosen, output is dropped. */
  PartFiles(JobConf job, TaskFiles files) {
    this.files = files;
    splits = job.getInt(ProgramInput.SPLITS, 0);
    reducers = job.getNumReduceTasks();
  }

  void startSplit(int split) {
    start(split + 1);
  }

  /** This one is made at once, so that the output is never without a part. */
  void startEnd(int reducer) {
    start(splits + 1 + reducer);
    part();
  }

  /** Hadoop counts only what its own writer writes. Call this once the run has closed the files. */
  void countBytes(TaskContext task) {
    task.counter(FileOutputFormatCounter.BYTES_WRITTEN)
        .increment(parts.stream().mapToLong(OpenFile::length).sum());
  }

  /** Part 0 is for what comes before the input. */
  void start(int next) {
    if (part != null) {
      part.close();
    }
    number = next;
    part = null;
  }

  private OpenFile part() {
    if (part == null) {
      int digits = Math.max(5, Integer.toString(splits + reducers).length());
      part = files.create(String.format(Locale.ROOT, "part-%0" + digits + "d", number));
      parts.add(part);
    }
    return part;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (number >= 0) {
      part().write(bytes, offset, length);
    }
  }
}
