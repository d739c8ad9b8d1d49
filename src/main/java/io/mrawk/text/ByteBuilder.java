package io.mrawk.text;

import io.mrawk.jvm.Words;
import java.util.Arrays;

/** A growable run of bytes. Its array always has spare room, so short pieces move as words. */
public final class ByteBuilder {
  /** The longest string that fits in a Java array, with the spare room. */
  public static final int MAX_LENGTH = Integer.MAX_VALUE - 64;

  private static final int SPARE = 2 * Long.BYTES;

  private byte[] bytes;
  private int length;

  public ByteBuilder() {
    this(64);
  }

  public ByteBuilder(int capacity) {
    MemoryLimit.claim(capacity);
    bytes = new byte[capacity + SPARE];
  }

  /** The backing array, valid until the next append. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** Drops the tail, or takes in bytes written straight into the array from {@link #reserve}. */
  public void setLength(int newLength) {
    length = newLength;
  }

  /** Returns the backing array, with room for {@code count} more bytes and 16 to spare. */
  public byte[] reserve(int count) {
    if (count > bytes.length - SPARE - length) {
      grow(count);
    }
    return bytes;
  }

  private void grow(int count) {
    long needed = (long) length + count;
    if (needed > MAX_LENGTH) {
      throw tooLong();
    }
    long capacity = Math.min(Math.max(needed, 2L * bytes.length), MAX_LENGTH);
    MemoryLimit.claim(capacity);
    bytes = Arrays.copyOf(bytes, (int) capacity + SPARE);
  }

  /** The refusal of a string longer than {@link #MAX_LENGTH}. */
  public static LimitException tooLong() {
    return new LimitException("a string is longer than the limit of 2 GB");
  }

  public void append(int value) {
    reserve(1)[length++] = (byte) value;
  }

  public void append(Str text) {
    append(text.bytes, text.start, text.end);
  }

  public void append(byte[] source, int from, int to) {
    int count = to - from;
    int at = length;
    if (!Words.copyTwo(
        source, from, bytes, at, (SPARE - count) | (bytes.length - 2 * SPARE - at))) {
      System.arraycopy(source, from, reserve(count), at, count);
    }
    length = at + count;
  }

  public void append(Separator separator) {
    if (separator.end <= Long.BYTES) {
      appendWord(separator.word, separator.end);
    } else {
      append(separator.bytes, 0, separator.end);
    }
  }

  /** Appends the first {@code count} bytes of a word, at most eight. */
  public void appendWord(long word, int count) {
    Words.put(reserve(count), length, word);
    length += count;
  }

  /** Appends a byte for each character, and says whether all were ASCII. */
  public boolean appendAscii(String text) {
    byte[] array = reserve(text.length());
    int seen = 0;
    for (int i = 0; i < text.length(); i++) {
      seen |= text.charAt(i);
      array[length + i] = (byte) text.charAt(i);
    }
    length += text.length();
    return seen < 0x80;
  }

  /** Appends a byte {@code count} times; nothing if that is not positive. */
  public void repeat(int value, int count) {
    if (count > 0) {
      Arrays.fill(reserve(count), length, length + count, (byte) value);
      length += count;
    }
  }

  /** Inserts a byte {@code count} times at an index; nothing if that is not positive. */
  void insert(int at, int value, int count) {
    if (count <= 0) {
      return;
    }
    byte[] array = reserve(count);
    int tail = length - at;
    if (count <= Long.BYTES && tail <= Long.BYTES) {
      long moved = Words.get(array, at);
      Words.put(array, at, Bytes.repeat(value));
      Words.put(array, at + count, moved);
    } else {
      System.arraycopy(array, at, array, at + count, tail);
      Arrays.fill(array, at, at + count, (byte) value);
    }
    length += count;
  }

  /** Removes everything from {@code mark} on and returns it. */
  public Str take(int mark) {
    int count = length - mark;
    byte[] copy = Str.paddedCopy(bytes, mark, length);
    length = mark;
    return new Str(copy, 0, count);
  }
}
