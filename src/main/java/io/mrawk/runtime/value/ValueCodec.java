package io.mrawk.runtime.value;

import io.mrawk.text.Str;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes values with their types and all their digits, for another JVM that runs the same jar. */
public final class ValueCodec {
  private static final Tag[] TAGS = Tag.values();
  private static final int TEXT = TAGS.length;
  private static final int INPUT = TEXT + 1;
  private static final int INTEGER_KEY = TEXT + 2;
  private static final int REGEX = TEXT + 3;
  private static final int ARRAY = TEXT + 4;
  private static final int JSON = TEXT + 5;
  private static final int JSON_BOOLEAN = TEXT + 6;

  private static final int TABLE = TEXT + 7;

  private ValueCodec() {}

  @SuppressWarnings("EnumOrdinal") // Nothing that is written outlives its job.
  public static void write(Value value, DataOutput out) throws IOException {
    if (value.content() instanceof Str text) {
      writeText(text, out);
    } else if (value.content() instanceof AwkArray array) {
      out.writeByte(ARRAY);
      out.writeByte(array.jsonBracket);
      out.writeInt(array.size());
      for (int cell : array.cellsByArrival()) {
        writeText(array.keyAt(cell), out);
        out.writeBoolean(array.hasNumericInputKey(cell));
        write(array.get(cell), out);
      }
    } else {
      out.writeByte(((Tag) value.content()).ordinal());
      writeNumber(value.number(), out);
    }
  }

  /** Unlike {@code writeDouble}, this keeps the sign of a NaN. */
  public static void writeNumber(double number, DataOutput out) throws IOException {
    out.writeLong(Double.doubleToRawLongBits(number));
  }

  public static void writeText(Str text, DataOutput out) throws IOException {
    out.writeByte(kindOf(text));
    out.writeInt(text.length());
    out.write(text.bytes, text.start, text.length());
  }

  private static int kindOf(Str text) {
    if (text instanceof InputStr input) {
      return input instanceof TableValue ? TABLE : input.isBoolean() ? JSON_BOOLEAN : INPUT;
    }
    if (text instanceof JsonStr) {
      return JSON;
    }
    return text instanceof IntegerKey ? INTEGER_KEY : text instanceof RegexStr ? REGEX : TEXT;
  }

  public static Value read(DataInput in) throws IOException {
    return read(in, false);
  }

  private static Value read(DataInput in, boolean nested) throws IOException {
    int kind = in.readByte();
    if (kind != ARRAY) {
      return kind < TEXT ? new Value(TAGS[kind], in.readDouble()) : Value.of(readText(kind, in));
    }
    AwkArray array = new AwkArray(nested);
    array.jsonBracket = in.readByte();
    for (int left = in.readInt(); left > 0; left--) {
      Str key = readText(in);
      boolean isNumericInput = in.readBoolean();
      array.put(key, read(in, true));
      if (isNumericInput) {
        array.markNumericInput(key);
      }
    }
    return new Value(array, 0);
  }

  public static Str readText(DataInput in) throws IOException {
    return readText(in.readByte(), in);
  }

  private static Str readText(int kind, DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    if (kind == JSON || kind == JSON_BOOLEAN) {
      return kind == JSON
          ? new JsonStr(bytes, 0, bytes.length)
          : InputStr.ofBoolean(bytes[0] == 't');
    }
    if (kind == TABLE) {
      return new TableValue(bytes, 0, bytes.length);
    }
    if (kind == INPUT || kind == INTEGER_KEY) {
      return kind == INPUT
          ? new InputStr(bytes, 0, bytes.length)
          : new IntegerKey(bytes, 0, bytes.length);
    }
    return kind == REGEX ? new RegexStr(new Str(bytes)) : new Str(bytes);
  }
}
