package io.mrawk.hadoop.shuffle.key;

import io.mrawk.text.ByteBuilder;

/**
 * Turns a key into bytes whose plain order is that of a key-field comparator, so that a key is
 * parsed once instead of at every comparison. No field's bytes are a prefix of another value's,
 * which lets fields follow each other and lets inverted bytes reverse the order.
 */
public final class SortKeyEncoder {
  private static final int ABSENT = 0;
  private static final int TEXT = 1;
  private static final int NEGATIVE = 1;
  private static final int ZERO = 2;
  private static final int POSITIVE = 3;
  private static final int END = 0;
  private static final int ESCAPE = 1;
  private static final int MAX_DIGITS = 255;

  private final KeyField[] fields;
  private final byte separator;

  /** Whether the order is that of {@link SortByComparator}, which has no quirks, or Hadoop's. */
  private final boolean isSortBy;

  public SortKeyEncoder(KeyFields options, boolean isSortBy) {
    this.isSortBy = isSortBy;
    fields = options.fields().toArray(new KeyField[0]);
    separator = (byte) options.separator();
  }

  /** Appends the sort bytes and returns the key's {@link SortKey} quirks. */
  public int encode(byte[] key, int from, int to, ByteBuilder out) {
    int quirks = 0;
    for (KeyField field : fields) {
      int mark = out.length();
      if (isSortBy) {
        encodeForSortBy(field, key, from, to, out);
      } else {
        quirks |= encodeField(field, key, from, to, out);
      }
      if (field.reverse()) {
        invert(out, mark);
      }
      if ((quirks & SortKey.FIELD_ABSENT) != 0) {
        break;
      }
    }
    return quirks;
  }

  private void encodeForSortBy(KeyField field, byte[] key, int from, int to, ByteBuilder out) {
    int found = field.start(key, from, to, separator);
    int start = found == KeyField.ABSENT ? to : found;
    int end = Math.max(start, field.end(key, from, to, separator));
    if (field.numeric()) {
      NumberBytes.encode(key, start, end, out);
    } else {
      encodeText(key, start, end, out);
    }
  }

  private int encodeField(KeyField field, byte[] key, int from, int to, ByteBuilder out) {
    int start = field.start(key, from, to, separator);
    if (start == KeyField.ABSENT) {
      out.append(ABSENT);
      return SortKey.FIELD_ABSENT;
    }
    int end = field.end(key, from, to, separator);
    if (end < start) {
      return SortKey.IRREGULAR;
    }
    if (field.numeric()) {
      return encodeNumber(key, start, end, out);
    }
    encodeText(key, start, end, out);
    return 0;
  }

  private static void encodeText(byte[] key, int start, int end, ByteBuilder out) {
    byte[] target = out.reserve(2 * (end - start) + 2);
    int at = out.length();
    target[at++] = TEXT;
    for (int i = start; i < end; i++) {
      byte next = key[i];
      if ((next & 0xFF) <= ESCAPE) {
        target[at++] = ESCAPE;
      }
      target[at++] = next;
    }
    target[at++] = END;
    out.setLength(at);
  }

  /** Hadoop's order is consistent only for plain decimals, so everything else is irregular. */
  private static int encodeNumber(byte[] key, int start, int end, ByteBuilder out) {
    boolean negative = start < end && key[start] == '-';
    int digits = negative ? start + 1 : start;
    int point = skipDigits(key, digits, end);
    if (point == digits || point - digits > MAX_DIGITS || !isFraction(key, point, end)) {
      return SortKey.IRREGULAR;
    }
    int first = skipZeros(key, digits, point);
    int fraction = Math.min(point + 1, end);
    int last = trimZeros(key, fraction, end);
    if (first == point && last == fraction) {
      out.append(ZERO);
      return 0;
    }
    out.append(negative ? NEGATIVE : POSITIVE);
    int mark = out.length();
    out.append(point - first);
    out.append(key, first, point);
    out.append(key, fraction, last);
    if (negative) {
      out.append(END);
      invert(out, mark);
      return 0;
    }
    if (point == end && first > digits) {
      out.append(END);
      return SortKey.PADDED_INTEGER;
    }
    out.append(END + 1);
    return point < end && last == fraction ? SortKey.ZERO_FRACTION : 0;
  }

  /** Whether the range is empty, or a point and then digits. */
  private static boolean isFraction(byte[] key, int from, int to) {
    return from == to || (key[from] == '.' && from + 1 < to && skipDigits(key, from + 1, to) == to);
  }

  static int skipDigits(byte[] key, int from, int to) {
    int at = from;
    while (at < to && key[at] >= '0' && key[at] <= '9') {
      at++;
    }
    return at;
  }

  private static int skipZeros(byte[] key, int from, int to) {
    int at = from;
    while (at < to && key[at] == '0') {
      at++;
    }
    return at;
  }

  private static int trimZeros(byte[] key, int from, int to) {
    int end = to;
    while (end > from && key[end - 1] == '0') {
      end--;
    }
    return end;
  }

  static void invert(ByteBuilder out, int from) {
    byte[] bytes = out.array();
    for (int i = from; i < out.length(); i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }
}
