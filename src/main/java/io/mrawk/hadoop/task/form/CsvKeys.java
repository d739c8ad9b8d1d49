package io.mrawk.hadoop.task.form;

import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.host.RowSink;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingJob;
import io.mrawk.row.PrintedRow;
import io.mrawk.run.CommandLine;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.streaming.io.TextInputWriter;
import org.jspecify.annotations.Nullable;

/**
 * Shuffles the rows of a mapper that prints CSV. The key is the row's leading fields, without their
 * quotes. The value is the whole row, which is all that a script on the other side reads.
 */
public final class CsvKeys implements RowSink {
  /** Loading that class would need Streaming's jar, which a Java job lacks. */
  private static final String ROW_WRITER = CsvKeys.class.getName() + "$RowWriter";

  private static final String WRITER_SETTING = "stream.reduce.input.writer.class";
  private static final List<String> FIELD_OPTIONS =
      List.of(
          "mapreduce.partition.keycomparator.options",
          "mapreduce.partition.keypartitioner.options",
          "num.key.fields.for.partition");
  private static final byte HIGHEST = (byte) 0xFF;

  private final ByteCollector output;

  private final int keyFields;
  private final Str keySeparator;

  /** Whether a separator in the key means anything. If not, the key is its one field unchanged. */
  private final boolean isCutIntoFields;

  private final ByteBuilder scratch = new ByteBuilder();
  private final ByteBuilder pair = new ByteBuilder();

  public CsvKeys(Configuration conf, ByteCollector output) {
    this.output = output;

    StreamingJob job = conf::get;
    keyFields = Phase.MAP.keyFields(job);
    // Hadoop's key-field partitioner and comparator then find the fields.
    keySeparator = Str.of(job.keyFieldSeparator());
    isCutIntoFields =
        keySeparator.length() == 1
            && (keyFields > 1 || FIELD_OPTIONS.stream().anyMatch(name -> conf.get(name) != null));
  }

  /** The mapper's arguments if the job's map output has this form, and otherwise null. */
  static @Nullable CommandLine mapperOf(TaskContext task) {
    Configuration conf = task.conf();
    String words = conf.getRaw(Phase.MAP.argumentsSetting());
    if (words == null || !task.isWholeTask(Phase.MAP)) {
      return null;
    }
    CommandLine mapper = CommandLine.parse(ShellWords.split(words));
    StreamingJob job = conf::get;
    return job.shufflesRows(mapper) ? mapper : null;
  }

  public static boolean areUsed(TaskContext task) {
    return mapperOf(task) != null;
  }

  /** Has a streaming job's reducer get whole rows though it is a command, or there is none. */
  public static void prepareReducer(JobConf job) {
    if (!areUsed(TaskContext.discarding(job))) {
      return;
    }
    job.set(WRITER_SETTING, ROW_WRITER);
    if (job.getReducerClass() == IdentityReducer.class) {
      job.set("mapred.reducer.class", "io.mrawk.hadoop.AwkReducer");
      job.set(Phase.REDUCE.argumentsSetting(), "--csv-output '{ printf \"%s\\n\", $0 }'");
    }
  }

  /** Refuses a job that would take the key for a part of the row. */
  public static void checkReaders(TaskContext task) throws TaskFailure {
    Configuration conf = task.conf();
    String reducer = task.reducerClass();
    boolean getsKeys =
        conf.getTrimmed("mapred.combiner.class", "").endsWith(".PipeCombiner")
            || (reducer.endsWith(".PipeReducer") && !ROW_WRITER.equals(conf.get(WRITER_SETTING)))
            || reducer.isEmpty()
            || reducer.endsWith(".lib.IdentityReducer");
    if (getsKeys && areUsed(task)) {
      throw new TaskFailure(
          "the mapper has --csv-output, and this job's combiner or reducer would get a key before each row:"
              + " write that phase in awk, or set stream.map.output.field.separator");
    }
  }

  @Override
  public void rows(List<PrintedRow> rows) throws IOException {
    for (PrintedRow row : rows) {
      pair.setLength(0);
      for (int field = 1; field <= Math.min(keyFields, row.count); field++) {
        if (field > 1) {
          pair.append(keySeparator);
        }
        Str text = row.text(field, row.format, scratch);
        appendField(text.bytes, text.start, text.end);
      }
      int keyEnd = pair.length();
      pair.append(row.line);
      output.collect(pair.array(), 0, keyEnd, keyEnd, pair.length());
    }
  }

  /**
   * A separator within a field would shift the fields after it, so it is replaced by bytes that
   * sort in its place: a tab becomes 08 FF 01. So that no two fields become equal, 08 FF becomes 08
   * FF 00.
   */
  private void appendField(byte[] bytes, int from, int to) {
    int copied = from;
    int separator = isCutIntoFields ? keySeparator.at(0) : 0;
    for (int at = from; at < to && isCutIntoFields; at++) {
      boolean isSeparator = bytes[at] == separator;
      if (isSeparator || (bytes[at] == HIGHEST && at > from && bytes[at - 1] == separator - 1)) {
        pair.append(bytes, copied, at);
        if (isSeparator) {
          pair.append(separator - 1);
        }
        pair.append(HIGHEST);
        pair.append(isSeparator ? 1 : 0);
        copied = at + 1;
      }
    }
    pair.append(bytes, copied, to);
  }

  /** Gives a forked reducer the rows without their keys. */
  public static final class RowWriter extends TextInputWriter {
    @Override
    public void writeKey(Object key) {}
  }
}
