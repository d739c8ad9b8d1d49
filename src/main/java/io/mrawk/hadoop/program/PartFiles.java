package io.mrawk.hadoop.program;

import io.mrawk.hadoop.task.TaskFiles;
import io.mrawk.runtime.stream.BlockOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * A task's standard output. The part files are numbered in the order of the output: first what
 * comes before the job's input, then one for each split, then END's. None is made to stay empty.
 */
final class PartFiles extends BlockOutput {
  private final TaskFiles files;
  private final int splits;
  private int number = -1;
  private @Nullable OutputStream part;

  /** Until a part is chosen, output is dropped. */
  PartFiles(JobConf job, TaskFiles files) {
    this.files = files;
    splits = job.getInt(MRJobConfig.NUM_MAPS, 0);
  }

  void startBeginning() {
    start(0);
  }

  void startSplit(int split) {
    start(split + 1);
  }

  /** This one is made at once, so that the output is never without a part. */
  void startEnd() {
    start(splits + 1);
    part();
  }

  private void start(int next) {
    number = next;
    part = null;
  }

  private OutputStream part() {
    if (part == null) {
      int digits = Math.max(5, Integer.toString(splits + 1).length());
      part = files.create(String.format(Locale.ROOT, "part-%0" + digits + "d", number));
    }
    return part;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (number >= 0) {
      part().write(bytes, offset, length);
    }
  }
}
