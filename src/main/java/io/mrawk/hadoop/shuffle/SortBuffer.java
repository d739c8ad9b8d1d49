package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.RecordCursor;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import java.util.Objects;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * The records of one spill. Equal keys are found by hash as they arrive, so a key is stored,
 * partitioned and sorted once. Grouping is only a saving: a key may have several entries, and the
 * sort brings them together.
 */
final class SortBuffer {
  /** Stands for a partition that is to be worked out if the key is new. */
  static final int BY_KEY = -1;

  /** From this many keys on, hashing goes on only while it finds a repeat for every eight keys. */
  private static final int TRIAL_KEYS = 1 << 16;

  private static final int KEYS_PER_REPEAT = 8;

  /** Fewer keys than this are in the processor's cache. */
  private static final int WORTH_WAITING = 1 << 13;

  /** A longer record costs more to copy than to wait for. */
  private static final int LONGEST_WAITING = 256;

  private final KeyOrder order;
  private final KeyPartitions partitions;
  private final int ungrouped;
  private final KeyEntries entries;

  /** Values after a key's first: the address of the key's entry, then the serialised value. */
  private final PagedMemory laterValues = new PagedMemory();

  private @Nullable KeyIndex table;
  private int laterCount;
  private long repeatedKeys;

  /**
   * Records that wait until there are enough for the cache misses of their lookups to overlap:
   * their keys and values in turn, and where each of those ends.
   */
  private final ByteBuilder waiting = new ByteBuilder();

  private final int[] ends = new int[2 * PagedMemory.BATCH + 1];
  private final int[] hashes = new int[PagedMemory.BATCH];
  private final int[] waitingPartitions = new int[PagedMemory.BATCH];
  private int waitingCount;

  /**
   * Makes an empty buffer.
   *
   * @param ungrouped how many records come before grouping starts. If no more come, they are sorted
   *     just as Hadoop would sort them.
   */
  SortBuffer(KeyOrder order, KeyPartitions partitions, int ungrouped) {
    this.order = order;
    this.partitions = partitions;
    this.ungrouped = ungrouped;
    this.entries = new KeyEntries(order);
  }

  boolean isEmpty() {
    return entries.count() == 0;
  }

  /** The heap that the records take and that sorting them will, with room for a new page. */
  long footprint() {
    long tableSize = table == null ? 0 : (long) table.count * KeyIndex.BYTES_PER_KEY;
    long sortSize =
        (long) entries.count() * EntrySorter.BYTES_PER_ENTRY + (long) laterCount * Integer.BYTES;
    return entries.footprint()
        + laterValues.footprint()
        + Math.max(tableSize, sortSize)
        + PagedMemory.PAGE_SIZE;
  }

  void add(
      int partition, byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo) {
    if (table == null
        || table.count < WORTH_WAITING
        || keyTo - keyFrom + valueTo - valueFrom > LONGEST_WAITING) {
      addWaiting();
      store(partition, key, keyFrom, keyTo, value, valueFrom, valueTo);
      return;
    }
    hashes[waitingCount] = hash(partition, key, keyFrom, keyTo);
    waitingPartitions[waitingCount] = partition;
    waiting.append(key, keyFrom, keyTo);
    ends[2 * waitingCount + 1] = waiting.length();
    waiting.append(value, valueFrom, valueTo);
    ends[2 * waitingCount + 2] = waiting.length();
    if (++waitingCount == hashes.length) {
      addWaiting();
    }
  }

  private void addWaiting() {
    if (waitingCount > 0) {
      Objects.requireNonNull(table).prefetch(hashes, waitingCount);
      byte[] bytes = waiting.array();
      for (int i = 0; i < waitingCount; i++) {
        int middle = ends[2 * i + 1];
        store(waitingPartitions[i], bytes, ends[2 * i], middle, bytes, middle, ends[2 * i + 2]);
      }
      waiting.setLength(0);
      waitingCount = 0;
    }
  }

  private void store(
      int partition, byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo) {
    int hash = table == null ? 0 : hash(partition, key, keyFrom, keyTo);
    int entry =
        table == null ? KeyIndex.NOT_FOUND : table.find(hash, partition, key, keyFrom, keyTo);
    if (entry != KeyIndex.NOT_FOUND) {
      addValue(entry, value, valueFrom, valueTo);
      return;
    }
    int resolved = partition == BY_KEY ? partitions.of(key, keyFrom, keyTo) : partition;
    index(hash, entries.add(resolved, key, keyFrom, keyTo, value, valueFrom, valueTo));
  }

  private static int hash(int partition, byte[] key, int from, int to) {
    return (int) Bytes.hash(Bytes.hash(key, from, to), partition);
  }

  private void index(int hash, int entry) {
    if (table != null) {
      table.add(hash, entry);
      if (table.count >= TRIAL_KEYS && repeatedKeys * KEYS_PER_REPEAT < table.count) {
        table = null;
      }
    } else if (entries.count() == ungrouped + 1) {
      table = new KeyIndex(entries);
    }
  }

  private void addValue(int entry, byte[] value, int from, int to) {
    repeatedKeys++;
    if (!entries.repeat(entry, value, from, to)) {
      entries.increment(entry, KeyEntries.LATER);
      int address = laterValues.allocate(Integer.BYTES + VarInt.textSize(to - from));
      byte[] page = laterValues.page(address);
      Words.putInt(page, PagedMemory.offset(address), entry);
      PagedMemory.putText(page, PagedMemory.offset(address) + Integer.BYTES, value, from, to);
      laterCount++;
    }
  }

  /** Sorts by partition and key. Nothing can be added afterwards. */
  Cursor sort(Progressable progress) {
    addWaiting();
    table = null;
    int[] sorted = entries.newestFirst();
    EntrySorter sorter = new EntrySorter(entries, order, sorted, progress);
    if (sorted.length > ungrouped && entries.areRegular()) {
      sorter.radixSort();
    } else {
      sorter.quickSort(0, sorted.length);
    }
    return new Cursor(sorted);
  }

  /** A counting sort. Unlike a list for each key, it lets the cache misses overlap. */
  private int[] sortLaterValues(int[] sortedEntries) {
    int[] sorted = new int[laterCount];
    if (laterCount == 0) {
      return sorted;
    }
    int start = 0;
    for (int entry : sortedEntries) {
      start += entries.exchange(entry, KeyEntries.LATER, start);
    }
    int address = 0;
    for (int i = 0; i < laterCount; i++) {
      byte[] page = laterValues.page(address);
      int at = PagedMemory.offset(address);
      sorted[entries.increment(Words.getInt(page, at), KeyEntries.LATER)] = address;
      address = laterValues.following(address, VarInt.skipText(page, at + Integer.BYTES));
    }
    return sorted;
  }

  /** The address at an index. They are read in order, so now and then this loads those to come. */
  private static int take(PagedMemory memory, int[] addresses, int index) {
    if (index % PagedMemory.BATCH == 0) {
      memory.prefetch(
          addresses, index + 1, Math.min(index + 1 + PagedMemory.BATCH, addresses.length));
    }
    return addresses[index];
  }

  /** Reads a sorted buffer, one partition after another. */
  final class Cursor extends RecordCursor {
    private final int[] sortedEntries;
    private final int[] sortedValues;
    private int partition = -1;
    private int nextEntry;
    private int repeatsLeft;
    private int nextValue;
    private int valuesEnd;

    private Cursor(int[] sortedEntries) {
      this.sortedEntries = sortedEntries;
      this.sortedValues = sortLaterValues(sortedEntries);
    }

    /**
     * Moves on to a partition, past whatever a combiner left unread, and tells if it has records.
     */
    boolean startPartition(int wanted) {
      while (next()) {
        // The records are dropped.
      }
      partition = wanted;
      return hasEntry();
    }

    private boolean hasEntry() {
      return nextEntry < sortedEntries.length
          && entries.get(sortedEntries[nextEntry], KeyEntries.PARTITION) == partition;
    }

    @Override
    public boolean next() {
      if (repeatsLeft > 0) {
        repeatsLeft--;
      } else if (nextValue < valuesEnd) {
        int address = take(laterValues, sortedValues, nextValue++);
        setValue(laterValues.page(address), PagedMemory.offset(address) + Integer.BYTES);
      } else if (hasEntry()) {
        enter(take(entries.arena, sortedEntries, nextEntry++));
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
}
