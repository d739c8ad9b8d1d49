package io.mrawk.hadoop.shuffle.key;

import io.mrawk.jvm.Words;

/**
 * A reusable view of a key and of the bytes that stand for it in a sort. Those bytes are in the
 * comparator's order, except as the keys' quirks say.
 */
public final class SortKey {
  /** Holds a number like 012, which Hadoop puts before 12 but level with 12.0. */
  static final int PADDED_INTEGER = 1;

  /** Holds a number like 12.0, which Hadoop puts level with both 012 and 12. */
  static final int ZERO_FRACTION = 2;

  /** Only the comparator can place this key. The two quirks above add up to it when they meet. */
  public static final int IRREGULAR = PADDED_INTEGER | ZERO_FRACTION;

  /** Lacks a field. Of two such keys, Hadoop calls each one the smaller. */
  public static final int FIELD_ABSENT = 4;

  public static final byte[] NONE = {};

  /** The serialised key. */
  public byte[] key = NONE;

  public int keyAt;
  public int keyEnd;

  public byte[] bytes = NONE;
  int from;
  int to;
  public int quirks;

  /** Whether sort bytes alone can order keys that have these quirks among them. */
  public static boolean isRegular(int quirks) {
    return (quirks & IRREGULAR) != IRREGULAR;
  }

  public void setKey(byte[] array, int at, int end) {
    key = array;
    keyAt = at;
    keyEnd = end;
  }

  public void setBytes(byte[] array, int start, int end, int keyQuirks) {
    bytes = array;
    from = start;
    to = end;
    quirks = keyQuirks;
  }

  public int compareBytes(SortKey other) {
    int common = Math.min(to - from, other.to - other.from);
    for (int i = 0; i < common; i += Long.BYTES) {
      long difference = Words.padded(bytes, from + i) ^ Words.padded(other.bytes, other.from + i);
      if (difference != 0) {
        int place = i + Long.numberOfTrailingZeros(difference) / Byte.SIZE;
        if (place < common) {
          return Byte.compareUnsigned(bytes[from + place], other.bytes[other.from + place]);
        }
      }
    }
    return (to - from) - (other.to - other.from);
  }
}
