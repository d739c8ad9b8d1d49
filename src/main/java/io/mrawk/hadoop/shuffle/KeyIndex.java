package io.mrawk.hadoop.shuffle;

/** Finds the entry of a key that came before: open addressing, at most half full. */
final class KeyIndex {
  static final int NOT_FOUND = -1;

  /** The most that a key costs, which is while the table doubles. */
  static final int BYTES_PER_KEY = 6 * Long.BYTES;

  private final KeyEntries entries;

  /** A hash above an entry's address. Hashes are odd, so only a free slot is zero. */
  private long[] slots = new long[1024];

  int count;

  private final int[] likely = new int[PagedMemory.BATCH];

  KeyIndex(KeyEntries entries) {
    this.entries = entries;
  }

  /** A negative partition matches any. */
  int find(int hash, int partition, byte[] key, int from, int to) {
    int mask = slots.length - 1;
    for (int i = (hash >>> 1) & mask; slots[i] != 0; i = (i + 1) & mask) {
      int entry = (int) slots[i];
      if ((int) (slots[i] >>> Integer.SIZE) == (hash | 1)
          && entries.hasKey(entry, key, from, to)
          && (partition < 0 || entries.get(entry, KeyEntries.PARTITION) == partition)) {
        return entry;
      }
    }
    return NOT_FOUND;
  }

  void add(int hash, int entry) {
    place((long) (hash | 1) << Integer.SIZE | entry);
    if (++count > slots.length / 2) {
      grow();
    }
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }

  private void place(long slot) {
    int mask = slots.length - 1;
    int i = (int) (slot >>> (Integer.SIZE + 1)) & mask;
    while (slots[i] != 0) {
      i = (i + 1) & mask;
    }
    slots[i] = slot;
  }

  /** Loads the slots of so many hashes, and then the entries that those name. */
  void prefetch(int[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      likely[i] = (int) slots[(hashes[i] >>> 1) & (slots.length - 1)];
    }
    entries.arena.prefetch(likely, 0, count);
  }
}
