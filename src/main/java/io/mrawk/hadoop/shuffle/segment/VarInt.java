package io.mrawk.hadoop.shuffle.segment;

/**
 * Hadoop's variable-length integers, as lengths. A length up to 127 is its own byte. A longer one
 * is a negative byte that gives the number of big-endian bytes after it. A serialised {@code Text}
 * is such a length and then the bytes.
 */
public final class VarInt {
  static final int MAX_SIZE = 5;

  private static final int NO_BYTES = -112;

  private VarInt() {}

  public static int size(int length) {
    return length <= Byte.MAX_VALUE ? 1 : MAX_SIZE - Integer.numberOfLeadingZeros(length) / 8;
  }

  /** Returns the position after the length. */
  public static int write(byte[] bytes, int at, int length) {
    if (length <= Byte.MAX_VALUE) {
      bytes[at] = (byte) length;
      return at + 1;
    }
    int count = size(length) - 1;
    bytes[at] = (byte) (NO_BYTES - count);
    for (int i = 1; i <= count; i++) {
      bytes[at + i] = (byte) (length >>> (Byte.SIZE * (count - i)));
    }
    return at + 1 + count;
  }

  /** The length at a position, or the -1 that ends a segment. */
  public static int read(byte[] bytes, int at) {
    int first = bytes[at];
    return first >= NO_BYTES ? first : readLong(bytes, at);
  }

  private static int readLong(byte[] bytes, int at) {
    int length = 0;
    int end = skip(bytes, at);
    for (int i = at + 1; i < end; i++) {
      length = length << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return length;
  }

  /** The position after the length that starts at {@code at}. */
  public static int skip(byte[] bytes, int at) {
    int first = bytes[at];
    return first >= NO_BYTES ? at + 1 : at + 1 + NO_BYTES - first;
  }

  public static int textSize(int length) {
    return size(length) + length;
  }

  /** The position after the serialised text that starts at {@code at}. */
  public static int skipText(byte[] bytes, int at) {
    return skip(bytes, at) + read(bytes, at);
  }
}
