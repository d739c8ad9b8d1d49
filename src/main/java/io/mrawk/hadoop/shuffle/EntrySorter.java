package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.text.Bytes;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.QuickSort;

/**
 * Sorts the addresses of key entries by partition and key.
 *
 * <p>The radix sort works on a window beside each address: seven sort bytes, then how many were
 * left, up to eight. It goes back to the entries only for keys whose windows tie.
 */
final class EntrySorter implements IndexedSortable {
  static final int BYTES_PER_ENTRY = Integer.BYTES + Long.BYTES;

  private static final int WINDOW_BYTES = 7;
  private static final int CONTINUES = 8;
  private static final int BUCKETS = 256;
  private static final int INSERTION_LIMIT = 32;

  /** Keys that tie for longer than this are compared, which bounds the recursion. */
  private static final int MAX_DEPTH = 16 * WINDOW_BYTES;

  private final KeyEntries entries;
  private final KeyOrder order;
  private final int[] addresses;
  private final long[] windows;
  private final Progressable progress;
  private final SortKey left = new SortKey();
  private final SortKey right = new SortKey();

  EntrySorter(KeyEntries entries, KeyOrder order, int[] addresses, Progressable progress) {
    this.entries = entries;
    this.order = order;
    this.addresses = addresses;
    this.windows = new long[addresses.length];
    this.progress = progress;
  }

  /** Hadoop's own algorithm, so that ties fall as they would there. */
  void quickSort(int from, int to) {
    if (to - from > 1) {
      new QuickSort().sort(this, from, to, progress);
    }
  }

  @Override
  public int compare(int i, int j) {
    int byPartition = partition(i) - partition(j);
    if (byPartition != 0) {
      return byPartition;
    }
    entries.view(addresses[i], left);
    entries.view(addresses[j], right);
    return order.compare(left, right);
  }

  @Override
  public void swap(int i, int j) {
    int address = addresses[i];
    addresses[i] = addresses[j];
    addresses[j] = address;
  }

  private int partition(int index) {
    return entries.get(addresses[index], KeyEntries.PARTITION);
  }

  /** Needs at least one entry, and regular keys. */
  void radixSort() {
    for (int i = 0; i < addresses.length; i++) {
      windows[i] = (long) partition(i) << Byte.SIZE | CONTINUES;
    }
    sortWindows(0, addresses.length, 0);
  }

  /** Sorts a range by its windows, and ties by the sort bytes from {@code depth} on. */
  private void sortWindows(int from, int to, int depth) {
    long differing = differingBits(from, to);
    if (differing == 0) {
      breakTie(from, to, depth);
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    if (to - from <= INSERTION_LIMIT) {
      if (depth > 0 && (windows[from] & 0xFF) == CONTINUES) {
        // Ties are few to a run, so their entries are loaded for all the runs together.
        entries.arena.prefetch(addresses, from, to);
      }
      insertionSort(from, to);
      shift = 0;
    } else {
      distribute(from, to, shift);
    }
    for (int start = from; start < to; ) {
      int end = runEnd(start, to, shift);
      if (end - start > 1) {
        sortWindows(start, end, depth);
      }
      start = end;
    }
  }

  private long differingBits(int from, int to) {
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= windows[i] ^ windows[from];
    }
    return differing;
  }

  private int runEnd(int start, int to, int shift) {
    int end = start + 1;
    while (end < to && (windows[end] ^ windows[start]) >>> shift == 0) {
      end++;
    }
    return end;
  }

  private void breakTie(int from, int to, int depth) {
    if ((windows[from] & 0xFF) != CONTINUES) {
      return;
    }
    if (depth >= MAX_DEPTH) {
      quickSort(from, to);
      return;
    }
    loadWindows(from, to, depth);
    sortWindows(from, to, depth + WINDOW_BYTES);
  }

  private void loadWindows(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      byte[] page = entries.page(addresses[i]);
      int at = entries.sortBytesAt(addresses[i]);
      int remaining = Math.min(VarInt.read(page, at) - depth, CONTINUES);
      int taken = Math.min(remaining, WINDOW_BYTES);
      long word = Bytes.partialWord(page, VarInt.skip(page, at) + depth, taken);
      windows[i] = Long.reverseBytes(word) | remaining;
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long window = windows[i];
      int address = addresses[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(windows[at - 1], window) > 0; at--) {
        windows[at] = windows[at - 1];
        addresses[at] = addresses[at - 1];
      }
      windows[at] = window;
      addresses[at] = address;
    }
  }

  /** Orders a range, in place, by eight bits of its windows. */
  private void distribute(int from, int to, int shift) {
    progress.progress();
    int[] ends = new int[BUCKETS];
    for (int i = from; i < to; i++) {
      ends[bucket(windows[i], shift)]++;
    }
    int[] next = new int[BUCKETS];
    int end = from;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      next[bucket] = end;
      end += ends[bucket];
      ends[bucket] = end;
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      while (next[bucket] < ends[bucket]) {
        swapIntoBuckets(next[bucket], ends[bucket], shift, next);
      }
    }
  }

  /** Swaps each item of a range into its bucket. No swap waits for the one before it. */
  private void swapIntoBuckets(int from, int to, int shift, int[] next) {
    for (int i = from; i < to; i++) {
      long window = windows[i];
      int target = next[bucket(window, shift)]++;
      windows[i] = windows[target];
      windows[target] = window;
      swap(i, target);
    }
  }

  private static int bucket(long window, int shift) {
    return (int) (window >>> shift) & (BUCKETS - 1);
  }
}
