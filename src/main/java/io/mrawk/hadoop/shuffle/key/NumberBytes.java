package io.mrawk.hadoop.shuffle.key;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Numbers;

/**
 * Turns the number that starts a field into bytes whose plain order is the numbers' order. It keeps
 * the decimal digits, since a double would make ids of 17 digits and more tie.
 */
final class NumberBytes {
  // The first byte is one of these, which are in the order of the numbers.
  private static final int NEGATIVE_INFINITY = 0;
  private static final int NEGATIVE = 1;
  private static final int ZERO = 2;
  private static final int POSITIVE = 3;
  private static final int INFINITY = 4;
  private static final int NOT_A_NUMBER = 5;

  private static final long INF = 'i' | 'n' << 8 | 'f' << 16;
  private static final long NAN = 'n' | 'a' << 8 | 'n' << 16;
  private static final long LOWER_CASE = 0x202020;
  private static final int END = 0;

  private NumberBytes() {}

  /** As in awk, blanks before the number and text after it are ignored, and other text is 0. */
  static void encode(byte[] field, int from, int to, ByteBuilder out) {
    int at = Numbers.skipBlanks(field, from, to);
    boolean negative = at < to && field[at] == '-';
    at += negative || (at < to && field[at] == '+') ? 1 : 0;
    int point = SortKeyEncoder.skipDigits(field, at, to);
    int end =
        point < to && field[point] == '.' ? SortKeyEncoder.skipDigits(field, point + 1, to) : point;
    int first = at;
    while (first < end && field[first] <= '0') {
      first++;
    }
    if (first == end) {
      out.append(named(field, at, to, negative));
      return;
    }
    out.append(negative ? NEGATIVE : POSITIVE);
    int mark = out.length();
    // The power of ten of the first digit that is not 0 decides before any digit does.
    long power = (long) point - first - (first < point ? 1 : 0) + Numbers.exponent(field, end, to);
    int biased =
        (int) Math.max(Short.MIN_VALUE, Math.min(power, Short.MAX_VALUE)) - Short.MIN_VALUE;
    out.append(biased >> Byte.SIZE);
    out.append(biased);
    appendDigits(field, first, end, out);
    if (negative) {
      SortKeyEncoder.invert(out, mark);
    }
  }

  /** Leaves out the point and the last zeros, so that 12.50 and 1.25e1 have the same bytes. */
  private static void appendDigits(byte[] field, int first, int end, ByteBuilder out) {
    int last = end;
    while (field[last - 1] <= '0') {
      last--;
    }
    for (int at = first; at < last; at++) {
      if (field[at] != '.') {
        out.append(field[at]);
      }
    }
    out.append(END);
  }

  /** Under --mawk, inf and nan are printed without a sign. */
  private static int named(byte[] field, int from, int to, boolean negative) {
    if (to - from < 3 || Numbers.skipBlanks(field, from + 3, to) < to) {
      return ZERO;
    }
    long name = Bytes.partialWord(field, from, 3) | LOWER_CASE;
    if (name == INF) {
      return negative ? NEGATIVE_INFINITY : INFINITY;
    }
    return name == NAN ? NOT_A_NUMBER : ZERO;
  }
}
