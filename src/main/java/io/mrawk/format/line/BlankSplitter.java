package io.mrawk.format.line;

import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;

/** The default: fields are runs of anything but spaces, tabs and newlines. */
public final class BlankSplitter implements FieldSplitter {
  public static final BlankSplitter INSTANCE = new BlankSplitter();

  private BlankSplitter() {}

  /** Each place where blank meets non-blank is the next bound, so starts and ends alternate. */
  @Override
  public void split(Fields fields, int wanted) {
    int end = fields.end;
    long inField = 0;
    int next = 2 * fields.count + 2;
    int enough = 2 * Math.min(wanted, Integer.MAX_VALUE / 4) + 2;
    for (int block = fields.position; block < end; block = Math.min(block + Long.SIZE, end)) {
      int[] bounds = fields.reserve(Long.SIZE);
      long filled = nonBlanks(fields.bytes, block, end);
      long edges = filled ^ (filled << 1 | inField);
      for (; edges != 0 && next < enough; next++) {
        bounds[next] = block + Long.numberOfTrailingZeros(edges);
        edges &= edges - 1;
      }
      inField = filled >>> (Long.SIZE - 1);
      fields.count = (next >> 1) - 1;
      if (fields.count >= wanted) {
        fields.position = bounds[2 * fields.count + 1];
        return;
      }
    }
    if (inField != 0) {
      fields.add(fields.start(fields.count + 1), end);
    }
    fields.complete = true;
  }

  private static long nonBlanks(byte[] bytes, int from, int end) {
    int length = Math.min(end - from, Long.SIZE);
    long bits = 0;
    if (from <= bytes.length - Long.SIZE) {
      bits = half(bytes, from) | (length > Integer.SIZE ? half(bytes, from + 32) << 32 : 0);
    } else {
      for (int at = 0; at < length; at += Long.BYTES) {
        bits |= bitsOf(Words.padded(bytes, from + at)) << at;
      }
    }
    return bits & (-1L >>> -length);
  }

  private static long half(byte[] bytes, int from) {
    return bitsOf(Words.get(bytes, from))
        | bitsOf(Words.get(bytes, from + 8)) << 8
        | bitsOf(Words.get(bytes, from + 16)) << 16
        | bitsOf(Words.get(bytes, from + 24)) << 24;
  }

  private static long bitsOf(long word) {
    return Bytes.gather(Bytes.nonBlanks(word));
  }
}
