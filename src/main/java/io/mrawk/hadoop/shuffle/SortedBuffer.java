package io.mrawk.hadoop.shuffle;

/** Reads a sorted buffer, one partition after another. */
final class SortedBuffer extends RecordCursor {
  private final KeyEntries entries;
  private final int[] sortedEntries;
  private final PagedMemory laterValues;
  private final int[] sortedValues;
  private int partition = -1;
  private int nextEntry;
  private int repeatsLeft;
  private int nextValue;
  private int valuesEnd;

  SortedBuffer(
      KeyEntries entries, int[] sortedEntries, PagedMemory laterValues, int[] sortedValues) {
    this.entries = entries;
    this.sortedEntries = sortedEntries;
    this.laterValues = laterValues;
    this.sortedValues = sortedValues;
  }

  /** Moves on to a partition, past whatever a combiner left unread, and tells if it has records. */
  boolean startPartition(int wanted) {
    boolean unread = true;
    while (unread) {
      unread = next();
    }
    partition = wanted;
    return hasEntry();
  }

  private boolean hasEntry() {
    return nextEntry < sortedEntries.length
        && entries.get(sortedEntries[nextEntry], KeyEntries.PARTITION) == partition;
  }

  @Override
  boolean next() {
    if (repeatsLeft > 0) {
      repeatsLeft--;
    } else if (nextValue < valuesEnd) {
      int address = sortedValues[nextValue++];
      setValue(laterValues.page(address), PagedMemory.offset(address) + Integer.BYTES);
    } else if (hasEntry()) {
      enter(sortedEntries[nextEntry++]);
    } else {
      return false;
    }
    return true;
  }

  private void enter(int entry) {
    key = entries.page(entry);
    keyAt = PagedMemory.offset(entry) + KeyEntries.KEY;
    keyEnd = VarInt.skipText(key, keyAt);
    setValue(key, keyEnd);
    repeatsLeft = entries.get(entry, KeyEntries.REPEATS) - 1;
    valuesEnd = entries.get(entry, KeyEntries.LATER);
  }

  private void setValue(byte[] page, int at) {
    value = page;
    valueAt = at;
    valueEnd = VarInt.skipText(page, at);
  }
}
