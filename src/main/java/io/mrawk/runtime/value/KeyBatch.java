package io.mrawk.runtime.value;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;

/**
 * Keys that one thread has worked out for another to look up, in the form that an array holds them
 * in. With many at hand, their cache misses can overlap; a script waits for each by itself.
 */
public final class KeyBatch {
  /** Set in the second word of a key that came from input, and so may be a numeric string. */
  private static final long INPUT = Long.MIN_VALUE;

  private static final int BYTES_PER_KEY = 2 * Long.BYTES + Integer.BYTES;

  /** Two for each key. For long text, the first is where it lies in {@link #longTexts}. */
  private long[] words = new long[64];

  /** With these at hand, the loop that prefetches is short enough for many loads to overlap. */
  private int[] hashes = new int[words.length / 2];

  private final ByteBuilder longTexts = new ByteBuilder();
  private int size;

  public int size() {
    return size;
  }

  /** About how much memory the keys take. */
  public long bytes() {
    return (long) BYTES_PER_KEY * size + longTexts.length();
  }

  public void clear() {
    size = 0;
    longTexts.setLength(0);
  }

  public void add(long integer) {
    add(integer, KeyTable.INTEGER);
  }

  /** Adds a key of an array that is too small to be worth prefetching from. */
  public void addSmall(int integer) {
    add(integer, KeyTable.INTEGER, 0);
  }

  public void add(Str key) {
    add(key.bytes, key.start, key.end, key instanceof InputStr);
  }

  public void add(byte[] bytes, int from, int to, boolean isInput) {
    long mark = isInput ? INPUT : 0;
    int length = to - from;
    long integer = AwkArray.integerKey(bytes, from, to);
    if (integer != AwkArray.NOT_INTEGER) {
      add(integer, KeyTable.INTEGER | mark);
    } else if (length <= KeyTable.LONGEST_INLINE) {
      add(KeyTable.firstWord(bytes, from, length), KeyTable.secondWord(bytes, from, length) | mark);
    } else {
      add(longTexts.length(), KeyTable.LONG_TEXT | length | mark);
      longTexts.append(bytes, from, to);
    }
  }

  private void add(long first, long second) {
    add(first, second, KeyTable.hash(first, second & ~INPUT));
  }

  private void add(long first, long second, int hash) {
    if (size == hashes.length) {
      grow();
    }
    words[2 * size] = first;
    words[2 * size + 1] = second;
    hashes[size++] = hash;
  }

  private void grow() {
    MemoryLimit.claim(2L * BYTES_PER_KEY * size);
    words = Arrays.copyOf(words, 4 * size);
    hashes = Arrays.copyOf(hashes, 2 * size);
  }

  /**
   * Starts to load the place of a key in an array. The caller must use the result, or nothing is
   * loaded.
   */
  public long prefetch(int index, AwkArray array) {
    return array.firstWordFor(hashes[index]);
  }

  /** A key's cell in an array, which is made if it is missing. */
  public int cell(int index, AwkArray array, Language language) {
    long first = words[2 * index];
    long second = words[2 * index + 1] & ~INPUT;
    int before = array.size();
    int cell;
    if (second < KeyTable.INTEGER) {
      cell = array.cellOfWords(first, second, hashes[index]);
    } else if (second == KeyTable.INTEGER) {
      cell = array.cell(first, true);
    } else {
      cell = array.cell(longTexts.array(), (int) first, (int) first + (int) second, true);
    }
    if (array.size() != before && words[2 * index + 1] < 0) {
      array.addedBy(cell, key(index), language);
    }
    return cell;
  }

  /** A key as text of its own, with its type. */
  public Str key(int index) {
    long first = words[2 * index];
    long second = words[2 * index + 1] & ~INPUT;
    Str text;
    if (second <= KeyTable.INTEGER) {
      text =
          second == KeyTable.INTEGER
              ? Keys.textOf(first).plain()
              : KeyTable.inlineText(first, second);
    } else {
      text = new Str(longTexts.array(), (int) first, (int) first + (int) second).copy();
    }
    return words[2 * index + 1] < 0 ? new InputStr(text) : text;
  }
}
