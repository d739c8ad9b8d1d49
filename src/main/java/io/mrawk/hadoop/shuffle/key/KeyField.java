package io.mrawk.hadoop.shuffle.key;

import io.mrawk.text.Bytes;

/**
 * One {@code -k} option of Hadoop's key-field classes. Fields and characters count from 1, and a
 * character is a byte.
 *
 * @param lastField 0 for the end of the key
 * @param lastChar 0 for the end of the last field
 */
public record KeyField(
    int firstField, int firstChar, int lastField, int lastChar, boolean numeric, boolean reverse) {
  public static final int ABSENT = -1;

  /** Takes the order of the options that stand alone, unless this field has an order of its own. */
  KeyField withDefaultOrder(boolean asNumber, boolean reversed) {
    return numeric || reverse
        ? this
        : new KeyField(firstField, firstChar, lastField, lastChar, asNumber, reversed);
  }

  /**
   * Where this part of a key starts, or {@link #ABSENT}. A character position may run on into later
   * fields, and an empty field at the very end of the key is absent.
   */
  public int start(byte[] key, int from, int to, byte separator) {
    int field = fieldStart(key, from, to, separator, firstField);
    return field != ABSENT && firstChar <= to - field ? field + firstChar - 1 : ABSENT;
  }

  /** Where this part of a key ends, which may be before its start. */
  public int end(byte[] key, int from, int to, byte separator) {
    int field = lastField == 0 ? ABSENT : fieldStart(key, from, to, separator, lastField);
    if (field == ABSENT) {
      return to;
    }
    if (lastChar > 0) {
      return field + Math.min(lastChar, to - field);
    }
    int next = Bytes.indexOf(key, field, to, separator);
    return next < 0 ? to : next;
  }

  private static int fieldStart(byte[] key, int from, int to, byte separator, int field) {
    int at = from;
    for (int passed = 1; passed < field; passed++) {
      int next = Bytes.indexOf(key, at, to, separator);
      if (next < 0) {
        return ABSENT;
      }
      at = next + 1;
    }
    return at;
  }
}
