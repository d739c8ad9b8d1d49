package io.mrawk.hadoop.task.form;

import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.host.RecordDivider;
import io.mrawk.host.RecordSink;
import io.mrawk.job.Phase;
import io.mrawk.job.StreamingJob;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Run;
import io.mrawk.runtime.Option;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.FieldEscapes;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;

/** The forms in which printed lines become records, chosen by {@code -io}. */
public final class OutputForms {
  private static final Set<String> BINARY = Set.of("typedbytes", "rawbytes", "escaped");

  private OutputForms() {}

  /** The class of the keys that a phase produces. */
  public static Class<?> keyClass(Configuration conf, Phase phase) {
    return switch (phase.outputForm(conf::get)) {
      case "typedbytes" -> TypedForm.writableClass();
      case "rawbytes" -> BytesWritable.class;
      default -> Text.class;
    };
  }

  /** The class of the values that a phase produces. */
  public static Class<?> valueClass(Configuration conf, Phase phase) {
    return phase.outputForm(conf::get).equals("keyonlytext")
        ? NullWritable.class
        : keyClass(conf, phase);
  }

  /**
   * The stream that turns what a run prints into the task's records. Call this on the task's
   * thread.
   */
  public static RecordDivider divider(TaskContext task, Phase phase, Run run, HostCalls calls) {
    String form = phase.outputForm(task.conf()::get);
    CommandLine csvMapper = phase == Phase.REDUCE ? null : CsvKeys.mapperOf(task);
    boolean printsCsv = run.options.has(Option.CSV_OUTPUT);
    Supplier<Str> delimiter = run::outputFieldSeparator;
    if (csvMapper != null) {
      CsvKeys keys = new CsvKeys(task.conf(), pairs(task));
      if (printsCsv) {
        run.host.rows = rows -> calls.write(() -> keys.rows(rows));
        run.host.rowTerminator = Str.of("\n");
      }
      // A combiner may print CSV by hand, and then its OFS says nothing.
      Str mappers = Str.of(StreamingJob.rowDelimiter(csvMapper));
      return RecordDivider.splittingRows(keys, printsCsv ? delimiter : () -> mappers);
    }
    if (printsCsv && form.equals("text")) {
      // In a file, the tab that follows a key would become part of the row's last field.
      boolean isFinal = task.writesTextFile(phase);
      return RecordDivider.atRows(isFinal ? keyOnly(task.output()) : text(task, phase), delimiter);
    }
    OutputCollector<Object, Object> output = task.output();
    RecordSink sink =
        switch (form) {
          case "typedbytes" -> TypedForm.decoder(output);
          case "rawbytes" -> escaped(BytesWritable::new, BytesWritable::set, output);
          case "escaped" -> escaped(Text::new, Text::set, output);
          case "keyonlytext" -> keyOnly(output);
          default -> text(task, phase);
        };
    return RecordDivider.atLines(
        sink, !BINARY.contains(form) && !phase.printsWholeLines(task.conf()::get));
  }

  private static RecordSink text(TaskContext task, Phase phase) {
    StreamingJob job = task.conf()::get;
    KeySplitter splitter = new KeySplitter(phase.outputSeparator(job), phase.keyFields(job));
    if (phase == Phase.COMBINE) {
      return combined(task, splitter);
    }
    if (SharedProperties.isFast(task.conf()) && task.writesTextFile(phase)) {
      return new TextBlocks(task, phase, splitter);
    }
    ByteCollector pairs = pairs(task);
    return (line, from, to) -> {
      int keyEnd = splitter.keyEnd(line, from, to);
      pairs.collect(line, from, keyEnd, splitter.valueStart(keyEnd, to), to);
    };
  }

  /** Takes text keys and values by the quickest route. Call this on the task's thread. */
  public static ByteCollector pairs(TaskContext task) {
    OutputCollector<Object, Object> output = task.output();
    ByteCollector direct = FastShuffle.directOutput(output);
    if (direct != null) {
      return direct;
    }
    Text key = new Text();
    Text value = new Text();
    return (bytes, keyStart, keyEnd, valueStart, valueEnd) -> {
      key.set(bytes, keyStart, keyEnd - keyStart);
      value.set(bytes, valueStart, valueEnd - valueStart);
      output.collect(key, value);
    };
  }

  /**
   * Splits as the map's output was. A combiner may also echo the separator that it read between key
   * and value, which must not become part of the key.
   */
  private static RecordSink combined(TaskContext task, KeySplitter mapSplitter) {
    byte[] read = Phase.COMBINE.inputSeparator(task.conf()::get);
    boolean sameSeparator = Arrays.equals(read, Phase.COMBINE.outputSeparator(task.conf()::get));
    KeySplitter echoSplitter = new KeySplitter(read, 1);
    ByteCollector pairs = pairs(task);
    return (line, from, to) -> {
      int keyEnd = mapSplitter.keyEnd(line, from, to);
      int valueStart = mapSplitter.valueStart(keyEnd, to);
      int echo = keyEnd;
      if (!sameSeparator) {
        echo = echoSplitter.keyEnd(line, from, keyEnd);
      } else if (keyEnd == to) {
        echo = echoSplitter.keyEnd(line, Math.max(from, to - read.length), to);
      }
      if (echo < keyEnd) {
        keyEnd = echo;
        valueStart = echoSplitter.valueStart(echo, to);
      }
      pairs.collect(line, from, keyEnd, valueStart, to);
    };
  }

  private static RecordSink keyOnly(OutputCollector<Object, Object> output) {
    Text key = new Text();
    return (line, from, to) -> {
      key.set(line, from, to - from);
      output.collect(key, NullWritable.get());
    };
  }

  private interface Setter<T> {
    void set(T field, byte[] bytes, int from, int length);
  }

  private static <T> RecordSink escaped(
      Supplier<T> type, Setter<T> setter, OutputCollector<Object, Object> output) {
    KeySplitter splitter = new KeySplitter(new byte[] {'\t'}, 1);
    T key = type.get();
    T value = type.get();
    ByteBuilder both = new ByteBuilder();
    return (line, from, to) -> {
      int keyEnd = splitter.keyEnd(line, from, to);
      both.setLength(0);
      FieldEscapes.unescape(line, from, keyEnd, both);
      int middle = both.length();
      FieldEscapes.unescape(line, splitter.valueStart(keyEnd, to), to, both);
      setter.set(key, both.array(), 0, middle);
      setter.set(value, both.array(), middle, both.length() - middle);
      output.collect(key, value);
    };
  }
}
