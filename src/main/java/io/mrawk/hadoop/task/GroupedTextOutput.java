package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.GroupedTextInput.SplitGroup;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Gives each split of a {@link SplitGroup} the part file that its own task would have written. */
public final class GroupedTextOutput extends TextOutputFormat<Object, Object> {
  /** As a key, ends one part file and starts the one of this number. */
  record NextPart(int number) {}

  @Override
  public RecordWriter<Object, Object> getRecordWriter(
      FileSystem files, JobConf job, String name, Progressable progress) {
    return new RecordWriter<>() {
      private @Nullable RecordWriter<Object, Object> part;

      @Override
      public void write(Object key, Object value) throws IOException {
        if (key instanceof NextPart next) {
          close(Reporter.NULL);
          String partName = String.format(Locale.ROOT, "part-%05d", next.number());
          part = GroupedTextOutput.super.getRecordWriter(files, job, partName, progress);
        } else {
          Objects.requireNonNull(part).write(key, value);
        }
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        RecordWriter<Object, Object> closing = part;
        part = null;
        if (closing != null) {
          closing.close(reporter);
        }
      }
    };
  }
}
