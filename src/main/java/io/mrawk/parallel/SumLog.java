package io.mrawk.parallel;

import io.mrawk.runtime.value.KeyBatch;

/**
 * What the records of a part add to sums, in order. Adding the same in the same order gives what
 * one thread would have, to the last bit of a sum and the order of an array's keys.
 *
 * <p>For {@code a[i][j]}, an entry with no amount for {@code i} precedes the one for {@code j}. A
 * scalar's key is its slot.
 */
final class SumLog {
  final KeyBatch keys = new KeyBatch();
  private long mostBytes = Long.MAX_VALUE;

  /** Empties the log, for a part that fails rather than note more than so much. */
  void reset(long limit) {
    keys.clear();
    mostBytes = limit;
  }

  /** Ends the entry whose key has just been added. */
  void add(int slot, double amount) {
    keys.endWithAmount(slot, amount);
    growIfFull();
  }

  /** Ends an entry whose key leads to the array of the next one. */
  void enter(int slot) {
    keys.end(slot);
    growIfFull();
  }

  private void growIfFull() {
    if (keys.isFull()) {
      if (keys.bytes() > mostBytes) {
        throw Trace.tooLong();
      }
      keys.grow();
    }
  }
}
