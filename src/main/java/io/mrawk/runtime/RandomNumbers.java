package io.mrawk.runtime;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The sequence behind {@code rand}, which is the same on every run until it is seeded. */
public final class RandomNumbers {
  private long seed = 1;
  private @Nullable SplittableRandom generator;

  public double next() {
    if (generator == null) {
      generator = new SplittableRandom(seed);
    }
    return generator.nextDouble();
  }

  /** Starts a new sequence and returns the last one's seed. */
  public long seed(long newSeed) {
    long previous = seed;
    seed = newSeed;
    generator = null;
    return previous;
  }
}
