package io.mrawk.text;

import io.mrawk.jvm.Words;
import java.util.Arrays;

/** Opens a gap in text that is already written, since its length is only known afterwards. */
final class Padding {
  private Padding() {}

  /** Inserts a byte {@code count} times at an index; nothing if that is not positive. */
  static void insert(ByteBuilder out, int at, int value, int count) {
    if (count <= 0) {
      return;
    }
    byte[] bytes = out.reserve(count);
    int tail = out.length() - at;
    if (count <= Long.BYTES && tail <= Long.BYTES) {
      long moved = Words.get(bytes, at);
      Words.put(bytes, at, Bytes.repeat(value));
      Words.put(bytes, at + count, moved);
    } else {
      System.arraycopy(bytes, at, bytes, at + count, tail);
      Arrays.fill(bytes, at, at + count, (byte) value);
    }
    out.setLength(out.length() + count);
  }
}
