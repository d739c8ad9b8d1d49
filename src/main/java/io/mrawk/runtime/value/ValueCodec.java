package io.mrawk.runtime.value;

import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.Str;

/**
 * Writes values with their types and all their digits, for a {@link ValueReader} on another thread,
 * or in another JVM that runs the same jar.
 */
public final class ValueCodec {
  static final Tag[] TAGS = Tag.values();
  static final int TEXT = TAGS.length;
  static final int INPUT = TEXT + 1;
  static final int TABLE = TEXT + 2;
  static final int INTEGER_KEY = TEXT + 3;
  static final int REGEX = TEXT + 4;
  static final int JSON = TEXT + 5;
  static final int ARRAY = TEXT + 6;

  /** The message of a failure, which stands in for the value that could not be worked out. */
  static final int FAILURE = TEXT + 7;

  /** Added to the kind of input whose number is known, and follows its text. */
  static final int PARSED = 16;

  /** Set in each byte of a count but the last. The others hold seven bits, the lowest first. */
  static final int MORE = 0x80;

  private ValueCodec() {}

  public static void write(Value value, ByteBuilder out) {
    write(value.content(), value.number(), out);
  }

  @SuppressWarnings("EnumOrdinal") // Nothing that is written outlives its job.
  public static void write(Object value, double number, ByteBuilder out) {
    if (value instanceof Str text) {
      writeText(text, out);
    } else if (value instanceof Tag tag) {
      out.append(tag.ordinal());
      writeNumber(number, out);
    } else {
      writeArray((AwkArray) value, out);
    }
  }

  private static void writeArray(AwkArray array, ByteBuilder out) {
    out.append(ARRAY);
    out.append(array.jsonBracket);
    writeCount(array.size(), out);
    for (int cell : array.cellsByArrival()) {
      writeText(array.keyAt(cell), out);
      out.append(array.hasNumericInputKey(cell) ? 1 : 0);
      write(array.get(cell), out);
    }
  }

  public static void writeNumber(double number, ByteBuilder out) {
    long bits = Double.doubleToRawLongBits(number);
    // Most numbers are small counts. One more than such a number is written, and 0 before any
    // other.
    boolean isCount = bits >= 0 && (int) number == number;
    writeCount(isCount ? (long) number + 1 : 0, out);
    if (!isCount) {
      out.appendWord(bits, Long.BYTES);
    }
  }

  /** Writes a whole number that is not negative. */
  public static void writeCount(long count, ByteBuilder out) {
    long rest = count;
    long word = 0;
    int bits = 0;
    for (; rest >= MORE && bits < Long.SIZE - Byte.SIZE; rest >>>= 7, bits += Byte.SIZE) {
      word |= ((rest & 0xFF) | MORE) << bits;
    }
    // One append for all the bytes costs least.
    out.appendWord(word | (rest < MORE ? rest : (rest & 0xFF) | MORE) << bits, 1 + (bits >> 3));
    if (rest >= MORE) {
      out.append((int) (rest >>> 7));
    }
  }

  public static void writeFailure(String message, ByteBuilder out) {
    write(FAILURE, ExactText.encode(message), out);
  }

  public static void writeText(Str text, ByteBuilder out) {
    if (text instanceof InputStr input) {
      if (!input.isParsed()) {
        write(input instanceof TableValue ? TABLE : INPUT, text, out);
      } else {
        writeInput(
            input instanceof TableValue,
            text.bytes,
            text.start,
            text.end,
            input.whole(Language.GAWK),
            out);
      }
    } else if (text instanceof JsonStr) {
      write(JSON, text, out);
    } else {
      write(
          text instanceof IntegerKey ? INTEGER_KEY : text instanceof RegexStr ? REGEX : TEXT,
          text,
          out);
    }
  }

  /** Writes input with its number, and needs no string to be made for that. */
  public static void writeInput(
      boolean isOfTable, byte[] bytes, int from, int to, double whole, ByteBuilder out) {
    int kind = (isOfTable ? TABLE : INPUT) + PARSED;
    int length = to - from;
    long bits = Double.doubleToRawLongBits(whole);
    if (length > 2 * Long.BYTES) {
      write(kind, new Str(bytes, from, to), out);
      out.appendWord(bits, Long.BYTES);
      return;
    }
    // Most such input is a short number, whose three pieces take one test for room.
    byte[] target = out.reserve(2 + length + Long.BYTES);
    int at = out.length();
    Words.put(target, at, kind | length << Byte.SIZE);
    Bytes.copyOverrunning(bytes, from, target, at + 2, length);
    Words.put(target, at + 2 + length, bits);
    out.setLength(at + 2 + length + Long.BYTES);
  }

  private static void write(int kind, Str text, ByteBuilder out) {
    out.append(kind);
    writeCount(text.length(), out);
    out.append(text);
  }
}
