package io.mrawk.runtime;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.Arrays;

/**
 * Numbers the keys of an array in the order of their arrival. Keys are never removed; the array
 * builds a new table when this one is full.
 *
 * <p>A key is two words. An integer, or text of up to 15 bytes, lies wholly within them, so finding
 * it touches no other object. Longer text is its hash and length, with the bytes kept aside. The
 * top byte of the second word tells these apart.
 */
final class KeyTable {
  static final int ABSENT = -1;

  private static final int LONGEST_INLINE = 15;
  private static final int KIND_SHIFT = 56;
  private static final long INTEGER = 16L << KIND_SHIFT;
  private static final long LONG_TEXT = 17L << KIND_SHIFT;
  private static final byte[][] NO_TEXTS = {};

  /** For each length, the masks that keep that many bytes of two words. */
  private static final long[] MASKS = new long[2 * (LONGEST_INLINE + 1)];

  static {
    for (int length = 0; length <= LONGEST_INLINE; length++) {
      MASKS[2 * length] = length < Long.BYTES ? ~(-1L << (8 * length)) : -1L;
      MASKS[2 * length + 1] = length < Long.BYTES ? 0 : ~(-1L << (8 * (length - Long.BYTES)));
    }
  }

  /**
   * Open addressing. A slot holds an entry's number plus one in the bits that index this array, and
   * more of its hash above them, which spares most visits to the wrong entry.
   */
  private final int[] slots;

  private final long[] words;
  private byte[][] longTexts = NO_TEXTS;
  private int count;
  private int textCount;

  KeyTable(int capacity) {
    slots = new int[Integer.highestOneBit(capacity + capacity / 2) * 2];
    words = new long[2 * capacity];
  }

  int count() {
    return count;
  }

  int capacity() {
    return words.length >> 1;
  }

  boolean hasText() {
    return textCount > 0;
  }

  /** The key's entry, added if {@code add} says so; else {@link #ABSENT}. */
  int entry(long key, boolean add) {
    return probe(key, INTEGER, add);
  }

  int entry(byte[] bytes, int from, int to, boolean add) {
    int length = to - from;
    if (length > LONGEST_INLINE) {
      return probeLongText(bytes, from, to, add);
    }
    long first = Bytes.paddedWord(bytes, from) & MASKS[2 * length];
    long second = Bytes.paddedWord(bytes, from + Long.BYTES) & MASKS[2 * length + 1];
    return probe(first, second | (long) length << KIND_SHIFT, add);
  }

  private int probe(long first, long second, boolean add) {
    int hash = hash(first, second);
    int mask = slots.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      int slot = slots[at];
      if (slot == 0) {
        return add ? add(at, hash, first, second) : ABSENT;
      }
      int entry = (slot & mask) - 1;
      if (((slot ^ hash) & ~mask) == 0
          && words[2 * entry] == first
          && words[2 * entry + 1] == second) {
        return entry;
      }
    }
  }

  private int probeLongText(byte[] bytes, int from, int to, boolean add) {
    long first = Bytes.hash(bytes, from, to);
    long second = LONG_TEXT | (to - from);
    int hash = hash(first, second);
    int mask = slots.length - 1;
    int at = hash & mask;
    for (; slots[at] != 0; at = (at + 1) & mask) {
      int entry = (slots[at] & mask) - 1;
      if (((slots[at] ^ hash) & ~mask) == 0
          && words[2 * entry + 1] == second
          && Bytes.same(longTexts[entry], 0, bytes, from, to - from)) {
        return entry;
      }
    }
    if (!add) {
      return ABSENT;
    }
    keepLongText(Arrays.copyOfRange(bytes, from, to));
    return add(at, hash, first, second);
  }

  private static int hash(long first, long second) {
    long hash = Bytes.hash(first, second);
    return (int) (hash ^ hash >>> Integer.SIZE);
  }

  private void keepLongText(byte[] text) {
    if (longTexts.length == 0) {
      longTexts = new byte[capacity()][];
    }
    longTexts[count] = text;
  }

  private int add(int at, int hash, long first, long second) {
    int entry = count++;
    slots[at] = (hash & -slots.length) | count;
    words[2 * entry] = first;
    words[2 * entry + 1] = second;
    textCount += second == INTEGER ? 0 : 1;
    return entry;
  }

  /** Adds a key of another table, which this one must lack. */
  int adopt(KeyTable other, int entry) {
    long first = other.words[2 * entry];
    long second = other.words[2 * entry + 1];
    if (second >= LONG_TEXT) {
      keepLongText(other.longTexts[entry]);
    }
    int hash = hash(first, second);
    int mask = slots.length - 1;
    int at = hash & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    return add(at, hash, first, second);
  }

  /** The key of an entry that is an integer. */
  long integer(int entry) {
    return words[2 * entry];
  }

  Str text(int entry) {
    long second = words[2 * entry + 1];
    if (second == INTEGER) {
      return Keys.textOf(integer(entry));
    }
    if (second >= LONG_TEXT) {
      return new Str(longTexts[entry]);
    }
    byte[] bytes = new byte[2 * Long.BYTES];
    Bytes.putWord(bytes, 0, words[2 * entry]);
    Bytes.putWord(bytes, Long.BYTES, second);
    return new Str(bytes, 0, (int) (second >>> KIND_SHIFT));
  }
}
