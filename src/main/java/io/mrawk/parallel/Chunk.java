package io.mrawk.parallel;

import io.mrawk.format.FilePart;
import io.mrawk.format.SharedText;
import io.mrawk.text.BlockInput;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A stretch of a file that one thread runs, and all that comes of it. */
final class Chunk implements FilePart.Opener {
  /** A record that reaches this far into later chunks would be read by each of them. */
  private static final int MOST_OVERRUN = 8 << 20;

  static final int STEP_PAST_END = 4 << 10;

  final FilePart part;
  final ByteBuilder printed;
  final SumLog sums;
  final Trace trace;

  /** Opens when {@link #start} and {@link #recordsThrough} are known, or never will be. */
  final CountDownLatch placed = new CountDownLatch(1);

  /** Opens when {@link #end} is known, or the chunk has failed. */
  final CountDownLatch done = new CountDownLatch(1);

  /** Where its first record is taken to start; -1 if that was not found. */
  long start = -1;

  /** How many records this and the earlier chunks have, if the script needs to know. */
  long recordsThrough;

  /** What it adds to a profile. */
  long[] counts = {};

  @Nullable Chunk previous;
  @Nullable PartEnd end;

  private final SharedText file;

  /** It takes over the buffers of {@code spent}, a chunk that has been merged. */
  Chunk(SharedText file, String name, long from, long to, @Nullable Chunk spent) {
    this.file = file;
    part = new FilePart(this, name, from, to);
    printed = spent == null ? new ByteBuilder() : spent.printed;
    sums = spent == null ? new SumLog() : spent.sums;
    trace = spent == null ? new Trace() : spent.trace;
  }

  @Override
  public InputStream at(long offset) {
    return new BlockInput() {
      private long position = offset;

      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        if (position - part.end() > MOST_OVERRUN) {
          throw new IOException("a record is too long to share out");
        }
        long wanted = Math.min(length, Math.max(part.end() - position, 0) + STEP_PAST_END);
        int count = file.readAt(position, into, at, (int) wanted);
        position += Math.max(count, 0);
        return count;
      }
    };
  }
}
