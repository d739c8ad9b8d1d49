package io.mrawk.runtime.value;

import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** A key of an array of integers. As in gawk, it is a string that compares as a number. */
public final class IntegerKey extends Str {
  static final long NOT_INTEGER = Long.MIN_VALUE;

  /** Integers of up to this many digits are keys as numbers; longer ones are text. */
  private static final int INTEGER_DIGITS = 18;

  private static final double INTEGER_BOUND = 1e18;

  IntegerKey(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  /** Whether a number serves as a key as it is, with no need to format it. */
  public static boolean isInteger(double number) {
    return (long) number == number && Math.abs(number) < INTEGER_BOUND;
  }

  /** The integer that a key spells in the usual way, or {@link #NOT_INTEGER}. */
  static long parse(byte[] bytes, int from, int to) {
    return from < to && bytes[from] <= '9' && bytes[from] >= '-'
        ? parseInteger(bytes, from, to)
        : NOT_INTEGER;
  }

  private static long parseInteger(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    if (first == to || to - first > INTEGER_DIGITS || (bytes[first] == '0' && to - from > 1)) {
      return NOT_INTEGER;
    }
    int split = Math.min(first + Long.BYTES, to);
    long value = Numbers.shortInteger(bytes, first, split);
    for (int at = split; at < to && value >= 0; at++) {
      int digit = bytes[at] - '0';
      value = digit < 0 || digit > 9 ? -1 : value * 10 + digit;
    }
    return value < 0 ? NOT_INTEGER : negative ? -value : value;
  }

  /** gawk keeps a larger integer as text, so long ids never compare as rounded numbers. */
  static boolean fits(long integer) {
    return integer == (int) integer;
  }

  /** The key as it is once it has been ordered as text. Any other string stays as it is. */
  public static Str asText(Str key) {
    return key instanceof IntegerKey ? key.plain() : key;
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new IntegerKey(copy, 0, length);
  }
}
