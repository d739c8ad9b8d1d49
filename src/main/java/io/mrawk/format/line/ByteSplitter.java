package io.mrawk.format.line;

import io.mrawk.text.Bytes;

/**
 * Splits at one byte. It turns 32 or 64 bytes at a time into a bit for each separator, because a
 * branch for each byte or word would be mispredicted once a field.
 */
public final class ByteSplitter implements FieldSplitter {

  /** More fields seldom fit in one, and a step to the next block is mispredicted. */
  private static final int FIELDS_PER_BLOCK = 4;

  /**
   * It never changes, but on ARM a final field would cost a memory barrier for each {@code split}.
   */
  private long separator;

  public ByteSplitter(int separator) {
    this.separator = Bytes.repeat(separator);
  }

  @Override
  public void split(Fields fields, int wanted) {
    byte[] bytes = fields.bytes;
    int end = fields.end;
    int fieldStart = fields.position;
    int step = wanted - fields.count > FIELDS_PER_BLOCK ? 2 * Bytes.BLOCK : Bytes.BLOCK;
    // With a plain step, the JIT would prepare at length for a loop that mostly runs once.
    for (int block = fieldStart; block < end; block = Math.min(block + step, end)) {
      int[] bounds = fields.reserve(step);
      int count = fields.count;
      long bits = Bytes.marks(bytes, block, end, separator);
      if (step > Bytes.BLOCK && end - block > Bytes.BLOCK) {
        bits |= Bytes.marks(bytes, block + Bytes.BLOCK, end, separator) << Bytes.BLOCK;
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
}
