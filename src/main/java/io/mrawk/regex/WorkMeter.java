package io.mrawk.regex;

/** Meters a matcher's work and calls the run's checkpoint every few milliseconds of it. */
final class WorkMeter {
  /** What following one NFA instruction costs, where scanning one byte costs 1. */
  static final int INSTRUCTION_COST = 8;

  private static final int INTERVAL = 1 << 21;

  Runnable checkpoint;

  /** It starts short, or the JIT would leave the checkpoint out and have to compile again. */
  private int interval = 1 << 10;

  private int remaining = interval;

  WorkMeter(Runnable checkpoint) {
    this.checkpoint = checkpoint;
  }

  /** How many of the bytes that are left a loop may scan before it asks again. */
  int grant(int left) {
    int granted = Math.min(left, INTERVAL);
    spend(granted);
    return granted;
  }

  void spend(int steps) {
    remaining -= steps;
    if (remaining < 0) {
      interval = Math.min(interval + interval / 4, INTERVAL);
      remaining = interval;
      checkpoint.run();
    }
  }
}
