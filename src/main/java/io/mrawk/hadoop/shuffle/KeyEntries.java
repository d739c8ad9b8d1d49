package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;

/**
 * The keys of a sort buffer, each with its first value. An entry holds three ints, the serialised
 * key and the serialised value. Unless keys are their own sort bytes, a byte of quirks and the sort
 * bytes follow.
 */
final class KeyEntries {
  static final int PARTITION = 0;

  /** How many times in a row the first value came. A word count stores nothing else. */
  static final int REPEATS = 4;

  /** How many later values the key has; once they are sorted, the index at which they end. */
  static final int LATER = 8;

  static final int KEY = 12;

  final PagedMemory arena = new PagedMemory();
  private final ByteBuilder sortBytes = new ByteBuilder();
  private final KeyOrder order;
  private final boolean plain;
  private int count;
  private int allQuirks;

  KeyEntries(KeyOrder order) {
    this.order = order;
    this.plain = order.plain;
  }

  int count() {
    return count;
  }

  long footprint() {
    return arena.footprint();
  }

  /** Whether sort bytes alone can order all the entries. */
  boolean areRegular() {
    return SortKey.isRegular(allQuirks);
  }

  byte[] page(int entry) {
    return arena.page(entry);
  }

  int get(int entry, int field) {
    return Words.getInt(page(entry), PagedMemory.offset(entry) + field);
  }

  /** Sets an int of an entry and returns what it held. */
  int exchange(int entry, int field, int value) {
    int old = get(entry, field);
    Words.putInt(page(entry), PagedMemory.offset(entry) + field, value);
    return old;
  }

  /** Adds one to an int of an entry and returns what it held. */
  int increment(int entry, int field) {
    return exchange(entry, field, get(entry, field) + 1);
  }

  int add(
      int partition, byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo) {
    int size = KEY + VarInt.textSize(keyTo - keyFrom) + VarInt.textSize(valueTo - valueFrom);
    int quirks = 0;
    if (!plain) {
      quirks = order.encode(key, keyFrom, keyTo, sortBytes);
      allQuirks |= quirks;
      size += 1 + VarInt.textSize(sortBytes.length());
    }
    int entry = arena.allocate(size);
    byte[] page = page(entry);
    int at = PagedMemory.offset(entry);
    Words.putInt(page, at + PARTITION, partition);
    Words.putInt(page, at + REPEATS, 1);
    Words.putInt(page, at + LATER, 0);
    at = PagedMemory.putText(page, at + KEY, key, keyFrom, keyTo);
    at = PagedMemory.putText(page, at, value, valueFrom, valueTo);
    if (!plain) {
      page[at] = (byte) quirks;
      PagedMemory.putText(page, at + 1, sortBytes.array(), 0, sortBytes.length());
    }
    count++;
    return entry;
  }

  boolean hasKey(int entry, byte[] key, int from, int to) {
    return holds(page(entry), PagedMemory.offset(entry) + KEY, key, from, to);
  }

  /** Counts a value as one more of the first, if it is that and no other came between. */
  boolean repeat(int entry, byte[] value, int from, int to) {
    byte[] page = page(entry);
    int at = PagedMemory.offset(entry);
    int repeats = Words.getInt(page, at + REPEATS);
    if (Words.getInt(page, at + LATER) != 0
        || repeats == Integer.MAX_VALUE
        || !holds(page, VarInt.skipText(page, at + KEY), value, from, to)) {
      return false;
    }
    Words.putInt(page, at + REPEATS, repeats + 1);
    return true;
  }

  private static boolean holds(byte[] page, int at, byte[] text, int from, int to) {
    return VarInt.read(page, at) == to - from
        && Bytes.same(page, VarInt.skip(page, at), text, from, to - from);
  }

  /** Where in its page an entry's serialised sort bytes start. */
  int sortBytesAt(int entry) {
    int key = PagedMemory.offset(entry) + KEY;
    return plain ? key : valueEnd(page(entry), key) + 1;
  }

  private static int valueEnd(byte[] page, int key) {
    return VarInt.skipText(page, VarInt.skipText(page, key));
  }

  void view(int entry, SortKey view) {
    byte[] page = page(entry);
    int key = PagedMemory.offset(entry) + KEY;
    int at = sortBytesAt(entry);
    view.setKey(page, key, VarInt.skipText(page, key));
    view.setBytes(page, VarInt.skip(page, at), VarInt.skipText(page, at), plain ? 0 : page[at - 1]);
  }

  /** Every entry, the newest first, which is how Hadoop's buffer lies before its sort. */
  int[] newestFirst() {
    int[] entries = new int[count];
    int entry = 0;
    for (int i = count - 1; i >= 0; i--) {
      entries[i] = entry;
      byte[] page = page(entry);
      int end =
          plain
              ? valueEnd(page, PagedMemory.offset(entry) + KEY)
              : VarInt.skipText(page, sortBytesAt(entry));
      entry = arena.following(entry, end);
    }
    return entries;
  }
}
