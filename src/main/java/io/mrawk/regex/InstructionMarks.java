package io.mrawk.regex;

import java.util.Arrays;

/** A set of instruction numbers that empties in constant time. */
final class InstructionMarks {
  private final int[] rounds;
  private int round = 1;

  InstructionMarks(int size) {
    rounds = new int[size];
  }

  /** Adds an instruction and says whether it was new. */
  boolean add(int instruction) {
    boolean added = rounds[instruction] != round;
    rounds[instruction] = round;
    return added;
  }

  void clear() {
    if (++round == Integer.MAX_VALUE) {
      Arrays.fill(rounds, 0);
      round = 1;
    }
  }
}
