package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.jvm.Words;
import java.util.Arrays;

/**
 * Append-only memory that is taken a page at a time, so a small task pays for little and growing
 * copies nothing. An address is a page number and an offset. No item spans pages: one that is
 * larger than a page gets a page of its own size.
 */
final class PagedMemory {
  private static final int PAGE_BITS = 16;
  static final int PAGE_SIZE = 1 << PAGE_BITS;

  /** Room after a page's last item, so that short items move as two whole words. */
  private static final int SPARE = 2 * Long.BYTES;

  /** How many items are worth a {@link #prefetch} at once. */
  static final int BATCH = 64;

  /** An item of this length may reach into a second line of the cache. */
  private static final int USUAL_ITEM = 31;

  private byte[][] pages = new byte[16][];
  private int[] ends = new int[16];
  private int last = -1;
  private int room;
  private long footprint;

  @SuppressWarnings("unused") // Storing what was loaded keeps the JIT from dropping the loads.
  private long prefetched;

  /** The bytes of heap that the pages take. */
  long footprint() {
    return footprint;
  }

  /** Returns the address of {@code size} bytes. The first address is 0. */
  int allocate(int size) {
    if (size > room) {
      addPage(Math.max(size, PAGE_SIZE));
    }
    int offset = ends[last];
    ends[last] = offset + size;
    room -= size;
    return last << PAGE_BITS | offset;
  }

  private void addPage(int size) {
    if (++last == pages.length) {
      pages = Arrays.copyOf(pages, 2 * last);
      ends = Arrays.copyOf(ends, 2 * last);
    }
    pages[last] = new byte[size + SPARE];
    room = size;
    footprint += size;
  }

  byte[] page(int address) {
    return pages[address >>> PAGE_BITS];
  }

  static int offset(int address) {
    return address & (PAGE_SIZE - 1);
  }

  /** The address of the next item, given the offset at which this one ends. */
  int following(int address, int end) {
    int page = address >>> PAGE_BITS;
    return end < ends[page] ? page << PAGE_BITS | end : (page + 1) << PAGE_BITS;
  }

  /** Serialises text into the newest item and returns its end. Bytes after that may be spoiled. */
  static int putText(byte[] page, int at, byte[] source, int from, int to) {
    int length = to - from;
    int start = VarInt.write(page, at, length);
    if (length <= SPARE && from <= source.length - SPARE) {
      Words.put(page, start, Words.get(source, from));
      Words.put(page, start + Long.BYTES, Words.get(source, from + Long.BYTES));
    } else {
      System.arraycopy(source, from, page, start, length);
    }
    return start + length;
  }

  /**
   * Loads the starts of the items at a range of addresses, so that their cache misses overlap. A
   * loop that also worked on them would wait for each by itself.
   */
  void prefetch(int[] addresses, int from, int to) {
    long loaded = 0;
    for (int i = from; i < to; i++) {
      byte[] page = page(addresses[i]);
      int at = offset(addresses[i]);
      loaded += page[at] + page[Math.min(at + USUAL_ITEM, page.length - 1)];
    }
    prefetched += loaded;
  }
}
