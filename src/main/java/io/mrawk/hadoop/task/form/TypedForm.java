package io.mrawk.hadoop.task.form;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.hadoop.task.form.InputForms.RecordEncoder;
import io.mrawk.host.RecordSink;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.FieldEscapes;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.typedbytes.TypedBytesInput;
import org.apache.hadoop.typedbytes.TypedBytesOutput;
import org.apache.hadoop.typedbytes.TypedBytesWritable;
import org.apache.hadoop.typedbytes.TypedBytesWritableOutput;

/**
 * Typed bytes as four fields: key, value, the key's type and the value's type. This is the only
 * class in a task that needs Streaming's jar.
 */
final class TypedForm {
  /** The scalar types, indexed by their code. Anything else is {@code raw}. */
  private static final String[] NAMES = {
    "bytes", "byte", "bool", "int", "long", "float", "double", "string"
  };

  private static final int HEAD_LENGTH = 1 + Integer.BYTES;

  private final DataOutputBuffer buffer = new DataOutputBuffer();
  private final TypedBytesOutput typed = new TypedBytesOutput(buffer);
  private final TypedBytesWritableOutput writables = new TypedBytesWritableOutput(typed);
  private final ByteBuilder unescaped = new ByteBuilder();

  private TypedForm() {}

  static Class<?> writableClass() {
    return TypedBytesWritable.class;
  }

  static RecordEncoder encoder() {
    TypedForm form = new TypedForm();
    return (key, value, out) -> {
      String keyType = form.encode(key, out);
      out.append('\t');
      String valueType = form.encode(value, out);
      out.appendAscii("\t" + keyType + "\t" + valueType + "\n");
    };
  }

  static RecordSink decoder(OutputCollector<Object, Object> output) {
    TypedForm form = new TypedForm();
    TypedBytesWritable key = new TypedBytesWritable();
    TypedBytesWritable value = new TypedBytesWritable();
    return (line, from, to) -> {
      String[] fields = new String(line, from, to - from, ISO_8859_1).split("\t", 4);
      try {
        form.decode(fields[0], fields.length > 2 ? fields[2] : "string", key);
        form.decode(
            fields.length > 1 ? fields[1] : "", fields.length > 3 ? fields[3] : "string", value);
      } catch (IllegalArgumentException e) {
        throw new TaskFailure(
            "with -io typedbytes a line is key, value, key type and value type, but "
                + e.getMessage()
                + "\n  printed: "
                + FieldEscapes.show(line, from, to));
      }
      output.collect(key, value);
    };
  }

  /** Appends a field, and returns the name of its type. */
  private String encode(Object field, ByteBuilder out) throws IOException {
    // Hadoop's own conversion decodes a Text, and so damages bytes that are not UTF-8.
    if (field instanceof Text text) {
      FieldEscapes.escape(text.getBytes(), 0, text.getLength(), out);
      return "string";
    }
    buffer.reset();
    if (field instanceof Writable writable) {
      writables.write(writable);
    } else {
      typed.write(field);
    }
    byte[] bytes = buffer.getData();
    int code = Byte.toUnsignedInt(bytes[0]);
    if (code >= NAMES.length) {
      FieldEscapes.escape(bytes, 0, buffer.getLength(), out);
      return "raw";
    }
    if (NAMES[code].equals("bytes") || NAMES[code].equals("string")) {
      FieldEscapes.escape(bytes, HEAD_LENGTH, buffer.getLength(), out);
    } else {
      out.appendAscii(reader(bytes, buffer.getLength()).read().toString());
    }
    return NAMES[code];
  }

  private void decode(String field, String type, TypedBytesWritable into) throws IOException {
    buffer.reset();
    unescaped.setLength(0);
    FieldEscapes.unescape(field.getBytes(ISO_8859_1), 0, field.length(), unescaped);
    switch (type) {
      case "string", "bytes" -> {
        buffer.write(Arrays.asList(NAMES).indexOf(type));
        buffer.writeInt(unescaped.length());
        buffer.write(unescaped.array(), 0, unescaped.length());
      }
      case "raw" -> buffer.write(oneValue(unescaped));
      default -> typed.write(scalar(field, type));
    }
    into.set(buffer.getData(), 0, buffer.getLength());
  }

  private static byte[] oneValue(ByteBuilder bytes) {
    try {
      byte[] value = reader(bytes.array(), bytes.length()).readRaw();
      if (value != null && value.length == bytes.length()) {
        return value;
      }
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException("a raw field is not typed bytes", e);
    }
    throw new IllegalArgumentException("a raw field is not exactly one value");
  }

  private static Object scalar(String field, String type) {
    try {
      return switch (type) {
        case "byte" -> Byte.valueOf(field);
        case "int" -> Integer.valueOf(field);
        case "long" -> Long.valueOf(field);
        case "float" -> Float.valueOf(field);
        case "double" -> Double.valueOf(field);
        case "bool" -> truth(field);
        default ->
            throw new IllegalArgumentException(
                "the type is none of " + String.join(", ", NAMES) + " and raw");
      };
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("a field does not fit the type " + type, e);
    }
  }

  private static boolean truth(String field) {
    return switch (field) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new NumberFormatException();
    };
  }

  private static TypedBytesInput reader(byte[] bytes, int length) {
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, length);
    return new TypedBytesInput(in);
  }
}
