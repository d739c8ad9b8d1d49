package io.mrawk.runtime.value;

import io.mrawk.text.MemoryLimit;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The cells that an array has filled since its layout stopped showing the order of their keys. That
 * happens when a directly indexed key is smaller than an earlier one, or when a deleted key comes
 * back to its old place in a {@link KeyTable}. A cell may be listed twice, and the last time
 * counts.
 */
final class LateArrivals {
  private int[] listed = new int[4];
  private int count;

  long bytes() {
    return 2L * HeldBytes.OVERHEAD + (long) Integer.BYTES * listed.length;
  }

  /** Lists a cell of an array that has these cells and so many elements. */
  void add(int cell, long[] cells, int size) {
    if (count == listed.length) {
      // Dropping stale entries takes a bit for each cell, so it waits until that is worthwhile.
      if (count > 2L * size + cells.length / Long.SIZE) {
        keepCurrent(cells);
      } else {
        MemoryLimit.claim(2L * Integer.BYTES * count);
        listed = Arrays.copyOf(listed, 2 * count);
      }
    }
    listed[count++] = cell;
  }

  private void keepCurrent(long[] cells) {
    int first = collectCurrent(cells, listed);
    count = listed.length - first;
    System.arraycopy(listed, first, listed, 0, count);
  }

  /** Given all the occupied cells, moves the listed ones to the end, in their order of arrival. */
  void reorder(int[] occupied, long[] cells) {
    BitSet isListed = new BitSet();
    for (int i = 0; i < count; i++) {
      isListed.set(listed[i]);
    }
    int kept = 0;
    for (int cell : occupied) {
      if (!isListed.get(cell)) {
        occupied[kept++] = cell;
      }
    }
    collectCurrent(cells, occupied);
  }

  /** Puts the entries that count at the end of {@code target}, and returns where they start. */
  private int collectCurrent(long[] cells, int[] target) {
    BitSet seen = new BitSet();
    int first = target.length;
    for (int i = count - 1; i >= 0; i--) {
      int cell = listed[i];
      if (cells[cell] != AwkArray.VACANT && !seen.get(cell)) {
        seen.set(cell);
        target[--first] = cell;
      }
    }
    return first;
  }
}
