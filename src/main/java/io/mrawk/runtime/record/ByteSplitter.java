package io.mrawk.runtime.record;

import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;

/**
 * Splits at one byte. It turns 32 or 64 bytes at a time into a bit for each separator, because a
 * branch for each byte or word would be mispredicted once a field.
 */
public final class ByteSplitter implements FieldSplitter {
  public static final int BLOCK = 32;

  /** More fields seldom fit in one, and a step to the next block is mispredicted. */
  private static final int FIELDS_PER_BLOCK = 4;

  private final long separator;

  public ByteSplitter(int separator) {
    this.separator = Bytes.repeat(separator);
  }

  @Override
  public void split(Fields fields, int wanted) {
    byte[] bytes = fields.bytes;
    int end = fields.end;
    int fieldStart = fields.position;
    int step = wanted - fields.count > FIELDS_PER_BLOCK ? 2 * BLOCK : BLOCK;
    for (int block = fieldStart; block < end; block += step) {
      int[] bounds = fields.reserve(step);
      int count = fields.count;
      long bits = marks(bytes, block, end, separator);
      if (step > BLOCK && end - block > BLOCK) {
        bits |= marks(bytes, block + BLOCK, end, separator) << BLOCK;
      }
      for (; bits != 0; bits &= bits - 1) {
        int fieldEnd = block + Long.numberOfTrailingZeros(bits);
        count++;
        bounds[2 * count] = fieldStart;
        bounds[2 * count + 1] = fieldEnd;
        fieldStart = fieldEnd + 1;
        if (count >= wanted) {
          fields.count = count;
          fields.position = fieldStart;
          return;
        }
      }
      fields.count = count;
    }
    fields.add(fieldStart, end);
    fields.complete = true;
  }

  /** A bit for each byte of a block that is the separator, which is given repeated in a word. */
  public static long marks(byte[] bytes, int from, int end, long separator) {
    long bits = 0;
    if (from <= bytes.length - BLOCK) {
      bits =
          Bytes.gather(Bytes.matches(Words.get(bytes, from), separator))
              | Bytes.gather(Bytes.matches(Words.get(bytes, from + 8), separator)) << 8
              | Bytes.gather(Bytes.matches(Words.get(bytes, from + 16), separator)) << 16
              | Bytes.gather(Bytes.matches(Words.get(bytes, from + 24), separator)) << 24;
    } else {
      for (int at = 0; at < Math.min(end - from, BLOCK); at += Long.BYTES) {
        bits |= Bytes.gather(Bytes.matches(Bytes.paddedWord(bytes, from + at), separator)) << at;
      }
    }
    return bits & ~(-1L << Math.min(end - from, BLOCK));
  }
}
