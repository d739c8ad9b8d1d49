package io.mrawk.format.parquet;

import io.mrawk.jvm.Words;
import java.util.Arrays;

/**
 * Decodes Parquet's mix of repeated and bit-packed runs, which holds levels and the indexes into a
 * dictionary. The library's decoder allocates for each run and gives one value to a call.
 */
final class RunDecoder {
  private final byte[] bytes;
  private final int end;
  private final int width;
  private final long mask;
  private int nextRun;

  /** How many values are left of the current run. */
  private long left;

  /** The bit at which the run's next value lies, or -1 if it repeats one value. */
  private long bit;

  private long repeated;

  /** Each value has {@code width} bits. */
  RunDecoder(byte[] bytes, int start, int end, int width) {
    Damage.require(width >= 0 && width <= Integer.SIZE, "a page's values are too wide");
    this.bytes = bytes;
    this.end = end;
    this.width = width;
    mask = (1L << width) - 1;
    nextRun = start;
  }

  void read(long[] into, int count) {
    for (int at = 0; at < count; ) {
      if (left == 0) {
        startRun();
      }
      int to = at + (int) Math.min(left, count - at);
      if (bit < 0) {
        Arrays.fill(into, at, to, repeated);
      } else {
        unpack(into, at, to);
      }
      left -= to - at;
      at = to;
    }
  }

  private void unpack(long[] into, int from, int to) {
    long next = bit;
    for (int i = from; i < to; i++, next += width) {
      into[i] = Words.get(bytes, (int) (next >>> 3)) >>> (next & 7) & mask;
    }
    // Writers may leave out the padding of the last run, so only the values in use are checked.
    Damage.require(next <= (long) end * Byte.SIZE, "a page has too few values");
    bit = next;
  }

  private void startRun() {
    long header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      Damage.require(nextRun < end && shift < Integer.SIZE, "a page has too few values");
      next = bytes[nextRun++];
      header |= (next & 0x7FL) << shift;
    }
    if ((header & 1) == 0) {
      left = header >>> 1;
      bit = -1;
      repeated = Words.get(bytes, nextRun) & mask;
      nextRun += (width + 7) / Byte.SIZE;
      Damage.require(nextRun <= end, "a page has too few values");
    } else {
      left = (header >>> 1) * Byte.SIZE;
      bit = (long) nextRun * Byte.SIZE;
      nextRun = (int) Math.min(end, nextRun + (header >>> 1) * width);
    }
  }
}
