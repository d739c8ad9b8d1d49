package io.mrawk.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.jvm.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable string of bytes: a slice of an array whose bytes within the slice never change while
 * the string is in use.
 *
 * <p>Slices share their array, so a field costs no copy. Whatever keeps many strings for long calls
 * {@link #compact} so that they do not pin the buffers they were read into.
 */
public class Str implements Comparable<Str> {
  public static final Str EMPTY = new Str(new byte[0]);

  /** Bytes that a kept slice may pin beyond twice its own length. */
  private static final int TOLERATED_WASTE = 32;

  /*
   * These never change, but are not final. On ARM a final field costs a memory barrier for each
   * string that is made.
   */

  public byte[] bytes;
  public int start;
  public int end;

  public Str(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  /** Wraps the whole array, which the caller must leave alone afterwards. */
  public Str(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  /** Encodes as UTF-8. */
  public static Str of(String text) {
    return new Str(text.getBytes(UTF_8));
  }

  public final int length() {
    return end - start;
  }

  public final boolean isEmpty() {
    return end == start;
  }

  /** The byte at a position counted from this string's start, from 0 to 255. */
  public final int at(int position) {
    return bytes[start + position] & 0xFF;
  }

  /** As {@link #at}, but -1 past the end. */
  public final int peek(int position) {
    return position < length() ? at(position) : -1;
  }

  /** The part between two positions counted from this string's start. */
  public final Str slice(int from, int to) {
    return new Str(bytes, start + from, start + to);
  }

  /** The same bytes with none of the meaning that a subclass adds. */
  public final Str plain() {
    return new Str(bytes, start, end);
  }

  public final byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, start, end);
  }

  /** An equal string of the same kind that pins little more memory than it needs. */
  public final Str compact() {
    return (bytes.length - TOLERATED_WASTE) >> 1 <= length() ? this : copy();
  }

  /** An equal string of the same kind on an array of its own. */
  public final Str copy() {
    return withBytes(paddedCopy(bytes, start, end), length());
  }

  /** Pads to whole words, and to at least two, which keeps word reads on their fast path. */
  static byte[] paddedCopy(byte[] bytes, int from, int to) {
    int length = to - from;
    MemoryLimit.claim(length + (long) TOLERATED_WASTE);
    if (length <= 2 * Long.BYTES) {
      // An array of a constant length is quicker to make.
      byte[] copy = new byte[2 * Long.BYTES];
      Bytes.copyOverrunning(bytes, from, copy, 0, length);
      return copy;
    }
    byte[] copy = new byte[(length + Long.BYTES - 1) & -Long.BYTES];
    System.arraycopy(bytes, from, copy, 0, length);
    return copy;
  }

  /** A string of this kind over a copy of its bytes. */
  protected Str withBytes(byte[] copy, int length) {
    return new Str(copy, 0, length);
  }

  @Override
  public final int compareTo(Str other) {
    int shared = Math.min(length(), other.length());
    for (int at = 0; at < shared; at += Long.BYTES) {
      long left = Words.padded(bytes, start + at);
      long right = Words.padded(other.bytes, other.start + at);
      if (left != right) {
        int shift = Long.numberOfTrailingZeros(left ^ right) & -Byte.SIZE;
        return at + (shift >>> 3) < shared
            ? (int) (left >>> shift & 0xFF) - (int) (right >>> shift & 0xFF)
            : length() - other.length();
      }
    }
    return length() - other.length();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Str that
        && length() == that.length()
        && Bytes.same(bytes, start, that.bytes, that.start, length());
  }

  @Override
  public final int hashCode() {
    return (int) Bytes.hash(bytes, start, end);
  }

  /** Decodes as UTF-8, for messages and names. Data never takes this route. */
  @Override
  public final String toString() {
    return new String(bytes, start, length(), UTF_8);
  }
}
