package io.mrawk.runtime;

import io.mrawk.text.Bytes;

/**
 * Splits at one byte. It turns 64 bytes at a time into a bit for each separator, because a branch
 * for each byte or word would be mispredicted once a field.
 */
final class ByteSplitter implements FieldSplitter {
  private final long separator;

  ByteSplitter(int separator) {
    this.separator = Bytes.repeat(separator);
  }

  @Override
  public void split(Fields fields, int wanted) {
    byte[] bytes = fields.bytes;
    int end = fields.end;
    int fieldStart = fields.position;
    for (int block = fieldStart; block < end; block += Long.SIZE) {
      int[] bounds = fields.reserve(Long.SIZE);
      int count = fields.count;
      for (long bits = separators(bytes, block, end); bits != 0; bits &= bits - 1) {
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

  private long separators(byte[] bytes, int from, int end) {
    int length = Math.min(end - from, Long.SIZE);
    long bits = 0;
    if (from <= bytes.length - Long.SIZE) {
      bits = half(bytes, from) | (length > Integer.SIZE ? half(bytes, from + 32) << 32 : 0);
    } else {
      for (int at = 0; at < length; at += Long.BYTES) {
        bits |= bitsOf(Bytes.paddedWord(bytes, from + at)) << at;
      }
    }
    return bits & (-1L >>> -length);
  }

  private long half(byte[] bytes, int from) {
    return bitsOf(Bytes.word(bytes, from))
        | bitsOf(Bytes.word(bytes, from + 8)) << 8
        | bitsOf(Bytes.word(bytes, from + 16)) << 16
        | bitsOf(Bytes.word(bytes, from + 24)) << 24;
  }

  private long bitsOf(long word) {
    return Bytes.gather(Bytes.matches(word, separator));
  }
}
