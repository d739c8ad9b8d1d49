package io.mrawk.parallel;

import java.util.function.LongSupplier;

/**
 * Decides by the clock whether threads help a script that has steps. Passing each record's values
 * to another core can cost more than the parallel half saves, and nothing in the script's text
 * shows that.
 */
final class Pace {
  /**
   * How long one thread runs to be timed. The first half of that is left out, as it has to warm up.
   */
  private static final long TRIAL_NANOS = 240_000_000;

  /** Threads take about so long to warm up. */
  private static final long SHARED_NANOS = 400_000_000;

  /**
   * A busy moment must not cost a long run its threads. So their trial lasts for this part of the
   * time that one thread would need, within the bounds here.
   */
  private static final int TRIAL_PARTS = 8;

  private static final long LONGEST_TRIAL_NANOS = 2_000_000_000;

  /**
   * With less than this left for one thread to do, threads would not make up for their warming up.
   */
  private static final long WORTH_SHARING_NANOS = 800_000_000;

  private final LongSupplier clock;
  private long start;

  /** When timing began, and how far the input had been read by then; -1 before that. */
  private long timedSince;

  private long timedFrom = -1;
  private double nanosPerByteAlone;
  private long timedNanos = TRIAL_NANOS / 2;

  Pace(LongSupplier clock) {
    this.clock = clock;
    start = clock.getAsLong();
  }

  /** Whether one thread has been timed, given how far it has read. */
  boolean hasTimedOneThread(long offset) {
    if (nanosPerByteAlone == 0) {
      nanosPerByteAlone = nanosPerByte(offset, TRIAL_NANOS / 2);
    }
    return nanosPerByteAlone > 0;
  }

  /** After {@link #hasTimedOneThread}, whether to try threads on so many bytes. They start now. */
  boolean isWorthSharing(long bytesLeft) {
    start = clock.getAsLong();
    timedFrom = -1;
    double nanosLeft = nanosPerByteAlone * (double) bytesLeft;
    timedNanos =
        (long) Math.max(TRIAL_NANOS / 2, Math.min(nanosLeft / TRIAL_PARTS, LONGEST_TRIAL_NANOS));
    return nanosLeft >= WORTH_SHARING_NANOS;
  }

  /** Whether threads, which have got this far, have proved slower than one thread was. */
  boolean isSlowerShared(long offset) {
    return nanosPerByteAlone > 0 && nanosPerByte(offset, SHARED_NANOS) > nanosPerByteAlone;
  }

  /** The pace since a time of warming up; 0 until it has been timed for long enough. */
  private double nanosPerByte(long offset, long warmUpNanos) {
    long now = clock.getAsLong();
    if (timedFrom < 0 && now - start >= warmUpNanos) {
      timedSince = now;
      timedFrom = offset;
    }
    return timedFrom >= 0 && offset > timedFrom && now - timedSince >= timedNanos
        ? (double) (now - timedSince) / (double) (offset - timedFrom)
        : 0;
  }
}
