package io.mrawk.parallel;

import io.mrawk.text.ByteBuilder;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A stretch of a file that one thread runs, and all that comes of it. */
final class Chunk {
  final long from;
  final long to;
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

  /** It takes over the buffers of {@code spent}, a chunk that has been merged. */
  Chunk(long from, long to, @Nullable Chunk spent) {
    this.from = from;
    this.to = to;
    printed = spent == null ? new ByteBuilder() : spent.printed;
    sums = spent == null ? new SumLog() : spent.sums;
    trace = spent == null ? new Trace() : spent.trace;
  }
}
