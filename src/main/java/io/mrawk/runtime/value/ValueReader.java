package io.mrawk.runtime.value;

import io.mrawk.jvm.Words;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;

/**
 * Reads what {@link ValueCodec} has written. Its strings are slices, so the bytes must never
 * change.
 */
public final class ValueReader {
  /** A value that could not be worked out. */
  public record Failed(String message) {}

  /** The number that goes with a {@link Tag} that {@link #next} has just returned. */
  public double number;

  // These two never change, but on ARM a final field costs a memory barrier for each reader.
  private byte[] bytes;
  private int end;
  private int at;

  public ValueReader(Str written) {
    bytes = written.bytes;
    at = written.start;
    end = written.end;
  }

  public boolean hasMore() {
    return at < end;
  }

  public long count() {
    int next = at;
    long count = bytes[next++];
    for (int shift = 7; count < 0; shift += 7) {
      // A byte that is not the last is negative, so its sign sets all the bits above its seven.
      count = (count & ~(-1L << shift)) | ((long) bytes[next++] << shift);
    }
    at = next;
    return count;
  }

  public double number() {
    long count = count();
    return count > 0 ? (double) (count - 1) : Double.longBitsToDouble(word());
  }

  public long word() {
    at += Long.BYTES;
    return Words.get(bytes, at - Long.BYTES);
  }

  public long peekWord() {
    return Words.get(bytes, at);
  }

  public Str text() {
    return (Str) next();
  }

  public Value value() {
    Object value = next();
    return new Value(value, value instanceof Tag ? number : 0);
  }

  public int position() {
    return at;
  }

  /** What {@link #next} gave, or would have, at an earlier position. */
  public Object valueAt(int position) {
    int resumed = at;
    at = position;
    Object value = next();
    at = resumed;
    return value;
  }

  /** Passes over a scalar. Returns its number if it is known to compare as one, and else a NaN. */
  public double skip() {
    int kind = bytes[at++];
    if (kind < ValueCodec.TEXT) {
      double skipped = number();
      return ValueCodec.TAGS[kind] == Tag.NUMBER ? skipped : Double.NaN;
    }
    int length = (int) count();
    at += length;
    return kind < ValueCodec.PARSED ? Double.NaN : Double.longBitsToDouble(word());
  }

  /** A string, a tag, an array or a {@link Failed}. */
  public Object next() {
    int kind = bytes[at++];
    if (kind < ValueCodec.TEXT) {
      number = number();
      return ValueCodec.TAGS[kind];
    }
    if (kind == ValueCodec.ARRAY) {
      return array(false);
    }
    int length = (int) count();
    int start = at;
    at += length;
    int plain = kind & (ValueCodec.PARSED - 1);
    if (plain != ValueCodec.INPUT && plain != ValueCodec.TABLE) {
      return other(kind, new Str(bytes, start, at));
    }
    InputStr input =
        plain == ValueCodec.INPUT
            ? new InputStr(bytes, start, at)
            : new TableValue(bytes, start, at);
    if (kind != plain) {
      input.know(Double.longBitsToDouble(word()));
    }
    return input;
  }

  private static Object other(int kind, Str text) {
    if (kind == ValueCodec.TEXT || kind == ValueCodec.FAILURE) {
      return kind == ValueCodec.TEXT ? text : new Failed(ExactText.decode(text));
    }
    if (kind == ValueCodec.JSON) {
      return new JsonStr(text.bytes, text.start, text.end);
    }
    return kind == ValueCodec.REGEX
        ? new RegexStr(text)
        : new IntegerKey(text.bytes, text.start, text.end);
  }

  private AwkArray array(boolean isNested) {
    AwkArray array = new AwkArray(isNested);
    array.jsonBracket = bytes[at++];
    for (long left = count(); left > 0; left--) {
      Str key = text();
      boolean isNumericInput = bytes[at++] != 0;
      boolean isArray = bytes[at] == ValueCodec.ARRAY;
      at += isArray ? 1 : 0;
      array.put(key, isArray ? new Value(array(true), 0) : value());
      if (isNumericInput) {
        array.markNumericInput(key);
      }
    }
    return array;
  }
}
