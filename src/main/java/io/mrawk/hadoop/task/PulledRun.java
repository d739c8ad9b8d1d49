package io.mrawk.hadoop.task;

import io.mrawk.format.Blocks;
import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.shuffle.ReduceInput;
import io.mrawk.hadoop.task.GroupedTextInput.SplitGroup;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.form.CsvKeys;
import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.InputForms.RecordEncoder;
import io.mrawk.job.Phase;
import io.mrawk.runtime.Option;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** A run in which the script pulls the task's records. */
public final class PulledRun {
  /** Hadoop's reader for the split. */
  @FunctionalInterface
  public interface Records {
    /** Appends the next record in the encoder's form, or returns false at the end. */
    boolean next(RecordEncoder encoder, ByteBuilder out) throws IOException, InterruptedException;
  }

  private static final int BATCH_SIZE = 32 << 10;

  private PulledRun() {}

  /** Runs the script to its end; {@code split} is null unless the input is a range of one file. */
  public static void map(TaskContext task, @Nullable FileSplit split, Records records)
      throws IOException {
    ScriptRun script = new ScriptRun(task, Phase.MAP);
    boolean isReadable = InputForms.obstacleToReading(task) == null;
    if (split != null && task.readsTextFiles()) {
      SplitFile file = script.open(split);
      boolean needed =
          JobRules.needsWholeSplit(task, script.arguments)
              || (isReadable && (script.setsInputMode() || file.isParquet()))
              || (isReadable && script.arguments.has(Option.JSONL) && file.startsAsLongJson());
      boolean wanted =
          SharedProperties.isFast(task.conf()) ? !file.isSplitByOtherCodec() : file.isMisnamed();
      if (needed || (isReadable && wanted)) {

        script.execute(file.lines(needed));
        return;
      }
      file.requireText();
      file.requireRightName();
    }
    RecordEncoder encoder = InputForms.of(task, Phase.MAP);
    script.execute(inBatches(records, encoder));
  }

  /** Runs the script once for each split. Hadoop's reader serves only a group of one. */
  public static void mapGroup(TaskContext task, SplitGroup group, Records records)
      throws IOException {
    double total = group.getLength() + 1.0;
    long done = 0;
    for (SplitGroup.Member member : group.members) {
      FileSplit split = newApi(member.split());
      task.conf().set(MRJobConfig.MAP_INPUT_FILE, split.getPath().toString());
      task.conf().setLong(MRJobConfig.MAP_INPUT_START, split.getStart());
      if (task.writesJobOutput(Phase.MAP)) {
        task.output().collect(new GroupedTextOutput.NextPart(member.number()), NullWritable.get());
        task.counter(TaskCounter.MAP_OUTPUT_RECORDS).increment(-1);
      }
      map(task.covering((double) done / total, (double) split.getLength() / total), split, records);
      done += split.getLength();
    }
  }

  /** The same range, as the other API gives it. */
  public static FileSplit newApi(org.apache.hadoop.mapred.FileSplit split) {
    return new FileSplit(split.getPath(), split.getStart(), split.getLength(), null);
  }

  /** Runs the script over a whole partition of text. */
  static void reduce(TaskContext task, ReduceInput input) throws IOException {
    byte[] separator = Phase.REDUCE.inputSeparator(task.conf()::get);
    boolean readsKeys = !CsvKeys.areUsed(task);
    Blocks lines = () -> nextLines(input, readsKeys ? separator : null);
    new ScriptRun(task, Phase.REDUCE).execute(lines);
    // After an early exit, Hadoop must still find the input used up.
    while (lines.next() != null) {
      // The lines are dropped.
    }
  }

  /** With no separator, the lines have no keys. */
  private static @Nullable Str nextLines(ReduceInput input, byte @Nullable [] separator)
      throws IOException {
    ByteBuilder batch = new ByteBuilder(BATCH_SIZE + BATCH_SIZE / 8);
    ByteCollector copy =
        (bytes, keyStart, keyEnd, valueStart, valueEnd) -> {
          if (separator != null) {
            batch.append(bytes, keyStart, keyEnd);
            batch.append(separator, 0, separator.length);
          }
          batch.append(bytes, valueStart, valueEnd);
          batch.append('\n');
        };
    for (boolean more = true; more; ) {
      more = input.next(copy) && batch.length() < BATCH_SIZE;
    }
    return batch.length() == 0 ? null : new Str(batch.array(), 0, batch.length());
  }

  /**
   * Hadoop reuses its keys and values, so they are copied, once, into blocks that the script keeps.
   */
  private static Blocks inBatches(Records records, RecordEncoder encoder) {
    boolean[] ended = {false};
    return () -> {
      ByteBuilder batch = new ByteBuilder(BATCH_SIZE + BATCH_SIZE / 8);
      try {
        while (!ended[0] && batch.length() < BATCH_SIZE) {
          ended[0] = !records.next(encoder, batch);
        }
      } catch (InterruptedException e) {
        throw TaskContext.interrupted();
      }
      return batch.length() == 0 ? null : new Str(batch.array(), 0, batch.length());
    };
  }
}
