package io.mrawk.runtime.record;

import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;

/** Where the fields of one text lie, as far as it has been split. Fields count from 1. */
public final class Fields {
  /** The most fields that a record may have, and so the highest that a script may assign. */
  public static final int MAX_COUNT = 100_000_000;

  byte[] bytes = Str.EMPTY.bytes;
  int start;
  int end;

  /** Where splitting goes on. */
  int position;

  int count;
  public boolean complete = true;

  /** Each field's start and end. */
  private int[] bounds = new int[4];

  public void reset(byte[] text, int from, int to) {
    // Storing a reference costs a collector barrier, and most records share a buffer.
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
    position = from;
    count = 0;
    complete = from == to;
  }

  /** Splits all of a text. */
  public void split(Str text, FieldSplitter splitter) {
    reset(text.bytes, text.start, text.end);
    if (!complete) {
      splitter.split(this, Integer.MAX_VALUE);
    }
  }

  public int count() {
    return count;
  }

  public boolean isComplete() {
    return complete;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start(int field) {
    return bounds[2 * field];
  }

  public int end(int field) {
    return bounds[2 * field + 1];
  }

  public InputStr field(int field) {
    return new InputStr(bytes, start(field), end(field));
  }

  /** What lies after a field, or before the first if {@code field} is 0. */
  public InputStr separator(int field) {
    return new InputStr(
        bytes, field == 0 ? start : end(field), field == count ? end : start(field + 1));
  }

  void add(int from, int to) {
    int[] room = reserve(1);
    count++;
    room[2 * count] = from;
    room[2 * count + 1] = to;
  }

  /** The array of bounds, with room for {@code more} fields. */
  int[] reserve(int more) {
    if (more >= (bounds.length >> 1) - count) {
      grow(more);
    }
    return bounds;
  }

  private void grow(int more) {
    if (count > MAX_COUNT) {
      throw new LimitException("a record has more than the limit of " + MAX_COUNT + " fields");
    }
    int length = Math.min(3 * (count + more + 1), 2 * (MAX_COUNT + more + 2));
    MemoryLimit.claim((long) Integer.BYTES * length);
    bounds = Arrays.copyOf(bounds, length);
  }

  public void addTo(HeldBytes held) {
    held.add((long) Integer.BYTES * bounds.length);
    held.addValue(bytes);
  }
}
