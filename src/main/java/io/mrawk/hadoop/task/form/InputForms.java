package io.mrawk.hadoop.task.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.job.Phase;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.FieldEscapes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** The forms in which records reach a script, chosen by {@code -io}. */
public final class InputForms {
  private static final byte[] TAB = {'\t'};

  private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";
  private static final String OWN_GROUP = "mrawk";
  private static final String CUT_RECORDS =
      "Records cut at a newline (-io escaped keeps them whole)";

  private InputForms() {}

  @FunctionalInterface
  private interface FieldEncoder {
    void encode(Object field, ByteBuilder out) throws IOException;
  }

  /** Map output for people to read: the key in brackets, a tab, and the value. */
  public static RecordEncoder withKeyMarked(Configuration conf) {
    FieldEncoder fields =
        Phase.MAP.outputForm(conf::get).equals("text") ? InputForms::text : InputForms::escaped;
    RecordEncoder pair = pair(fields, new byte[] {']', '\t'});
    return (key, value, out) -> {
      out.append('[');
      pair.encode(key, value, out);
    };
  }

  public static RecordEncoder of(TaskContext task, Phase phase) {
    Configuration conf = task.conf();
    boolean ignoresKey = phase == Phase.MAP ? ignoresKey(task) : CsvKeys.areUsed(task);
    return switch (phase.inputForm(conf::get)) {
      case "typedbytes" -> TypedForm.encoder();
      case "rawbytes" -> pair(serialized(), TAB);
      case "keyonlytext" -> alone(InputForms::text, true);
      case "escaped" ->
          ignoresKey ? alone(InputForms::escaped, false) : pair(InputForms::escaped, TAB);
      default -> {
        RecordEncoder text =
            ignoresKey
                ? alone(InputForms::text, false)
                : pair(InputForms::text, phase.inputSeparator(conf::get));
        yield phase == Phase.MAP && task.readsSequenceFiles() ? countingNewlines(task, text) : text;
      }
    };
  }

  /**
   * Why we cannot read the mapper's files ourselves and give the script the same lines; or null.
   */
  public static @Nullable String obstacleToReading(TaskContext task) {
    Configuration conf = task.conf();
    if (!task.isWholeTask(Phase.MAP)
        || !task.hasTextInputFormat()
        || !ignoresKey(task)
        || !Phase.MAP.inputForm(conf::get).equals("text")) {
      return "the records are not the plain lines of TextInputFormat";
    }
    if (conf.get(RECORD_DELIMITER) != null) {
      return RECORD_DELIMITER + " is set";
    }
    return conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE
        ? null
        : LineRecordReader.MAX_LINE_LENGTH + " is set";
  }

  private static boolean ignoresKey(TaskContext task) {
    return task.conf().getBoolean("stream.map.input.ignoreKey", task.hasTextInputFormat());
  }

  /**
   * Existing jobs need Streaming's bytes, in which a newline within a record looks like its end. A
   * counter, unlike the task's log, reaches the client on a cluster too.
   */
  private static RecordEncoder countingNewlines(TaskContext task, RecordEncoder text) {

    List<Counter> cut = new ArrayList<>(1);
    return (key, value, out) -> {
      int start = out.length();
      text.encode(key, value, out);
      if (Bytes.indexOf(out.array(), start, out.length() - 1, '\n') >= 0) {
        if (cut.isEmpty()) {
          cut.add(task.claimCounter(OWN_GROUP, CUT_RECORDS));
        }
        cut.get(0).increment(1);
      }
    };
  }

  private static RecordEncoder pair(FieldEncoder fields, byte[] separator) {
    return (key, value, out) -> {
      fields.encode(key, out);
      out.append(separator, 0, separator.length);
      fields.encode(value, out);
      out.append('\n');
    };
  }

  private static RecordEncoder alone(FieldEncoder field, boolean isKey) {
    return (key, value, out) -> {
      field.encode(isKey ? key : value, out);
      out.append('\n');
    };
  }

  private static void text(Object field, ByteBuilder out) {
    BinaryComparable bytes = bytesOf(field);
    out.append(bytes.getBytes(), 0, bytes.getLength());
  }

  private static void escaped(Object field, ByteBuilder out) {
    BinaryComparable bytes = bytesOf(field);
    FieldEscapes.escape(bytes.getBytes(), 0, bytes.getLength(), out);
  }

  private static BinaryComparable bytesOf(Object field) {
    if (field instanceof Text text) {
      return text;
    }
    return field instanceof BytesWritable bytes
        ? bytes
        : new BytesWritable(field.toString().getBytes(UTF_8));
  }

  private static FieldEncoder serialized() {
    DataOutputBuffer buffer = new DataOutputBuffer();
    return (field, out) -> {
      if (field instanceof BytesWritable) {
        escaped(field, out);
      } else {
        ((Writable) field).write(buffer.reset());
        FieldEscapes.escape(buffer.getData(), 0, buffer.getLength(), out);
      }
    };
  }

  /** Writes one of Hadoop's records as the line that a script reads. */
  @FunctionalInterface
  public interface RecordEncoder {
    /** Appends the line, with its newline. Hadoop reuses the key and value, so keep neither. */
    void encode(Object key, Object value, ByteBuilder out) throws IOException;
  }
}
