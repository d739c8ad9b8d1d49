package io.mrawk.runtime.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;

/**
 * A bzip2 file as bits. A mark of 48 bits starts each block, and another ends each stream of
 * blocks. A mark may start at any bit, and a checksum of 32 bits follows it.
 */
final class Bzip2Bits {
  static final int MARK_BITS = 48;
  static final long BLOCK_MARK = 0x314159265359L;
  static final long END_MARK = 0x177245385090L;

  /** The values of the two bytes before a byte in which a mark ends. */
  private static final BitSet BEFORE_LAST_BYTE = new BitSet();

  static {
    for (int inLastByte = 1; inLastByte <= Byte.SIZE; inLastByte++) {
      BEFORE_LAST_BYTE.set((char) (BLOCK_MARK >>> inLastByte));
      BEFORE_LAST_BYTE.set((char) (END_MARK >>> inLastByte));
    }
  }

  final PackedInput packed;
  private long nextByte;

  /** The latest bytes, the newest lowest. It starts as ones, since both marks start with zeros. */
  private long window = -1;

  /** How many of the window's lowest bits have not been read. */
  private int unread;

  /** {@code offset} is the byte of its file at which the stream stands. */
  Bzip2Bits(InputStream file, long offset) {
    packed = new PackedInput(file);
    nextByte = offset;
  }

  /** How many bits of the file lie before the next one. */
  long position() {
    return nextByte * Byte.SIZE - unread;
  }

  /** The next bits, of which there may be up to 32. */
  int read(int count) throws IOException {
    while (unread < count) {
      if (!fill()) {
        throw new EOFException();
      }
    }
    unread -= count;
    return (int) ((window >>> unread) & ((1L << count) - 1));
  }

  /** The next whole byte, or -1 at the end of the file. */
  int readAligned() throws IOException {
    unread = 0;
    return fill() ? read(Byte.SIZE) : -1;
  }

  /** The last 48 bits that were read. */
  long mark() {
    return (window >>> unread) & ((1L << MARK_BITS) - 1);
  }

  /** Reads through the next mark that starts before the bit {@code limit}; false if none does. */
  boolean findMark(long limit) throws IOException {
    while (position() + 1 - MARK_BITS < limit) {
      if (unread > 0) {
        unread--;
        if (mark() == BLOCK_MARK || mark() == END_MARK) {
          return true;
        }
      } else if (!fill()) {
        return false;
      } else if (!BEFORE_LAST_BYTE.get((char) (window >>> Byte.SIZE))) {
        unread = 0;
      }
    }
    return false;
  }

  private boolean fill() throws IOException {
    int value = packed.read();
    if (value >= 0) {
      window = (window << Byte.SIZE) | value;
      unread += Byte.SIZE;
      nextByte++;
    }
    return value >= 0;
  }
}
