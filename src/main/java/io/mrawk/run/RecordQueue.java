package io.mrawk.run;

import io.mrawk.format.RecordReader;
import io.mrawk.host.RecordSink;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;

/**
 * Records that wait their turn, end to end in a block. No block is reused, so a slice stays valid.
 */
public final class RecordQueue implements RecordSink {
  private byte[] block = new byte[RecordReader.PADDING];

  /** Record {@code i} lies between bounds {@code i} and {@code i + 1}. */
  private int[] bounds = new int[2];

  private int added;
  private int taken;

  @Override
  public void record(byte[] bytes, int from, int to) {
    if (isEmpty()) {
      bounds[0] = bounds[added];
      added = 0;
      taken = 0;
    }
    if (added + 1 == bounds.length) {
      MemoryLimit.claim(2L * Integer.BYTES * bounds.length);
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    int length = to - from;
    if (length > block.length - RecordReader.PADDING - bounds[added]) {
      moveToNewBlock(length);
    }
    System.arraycopy(bytes, from, block, bounds[added], length);
    bounds[added + 1] = bounds[added] + length;
    added++;
  }

  private void moveToNewBlock(int more) {
    long needed = (long) bytes() + more;
    if (needed > ByteBuilder.MAX_LENGTH - RecordReader.PADDING) {
      throw ByteBuilder.tooLong();
    }
    long capacity =
        Math.max(needed + bytes(), Math.min(4L * block.length, RecordReader.USUAL_CAPACITY));
    MemoryLimit.claim(capacity);
    byte[] fresh =
        new byte[(int) Math.min(capacity + RecordReader.PADDING, ByteBuilder.MAX_LENGTH)];
    int shift = bounds[taken];
    System.arraycopy(block, shift, fresh, 0, bytes());
    block = fresh;
    for (int i = taken; i <= added; i++) {
      bounds[i] -= shift;
    }
  }

  public boolean isEmpty() {
    return taken == added;
  }

  /** The length of all that waits. */
  public int bytes() {
    return bounds[added] - bounds[taken];
  }

  /** The oldest record of a queue that is not empty. */
  public Str take() {
    return new Str(block, bounds[taken], bounds[++taken]);
  }
}
