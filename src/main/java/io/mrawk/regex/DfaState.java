package io.mrawk.regex;

import java.util.Arrays;

/**
 * The contents of a DFA state: the NFA instructions that are waiting, and how the search goes on.
 *
 * @param flags the kind of neighbour just passed, plus the flag constants
 * @param waiting instruction numbers; when ordered, a {@link #DIVIDER} follows each set of those
 *     that began at one position, earliest first
 */
@SuppressWarnings("ArrayRecordComponent") // equals and hashCode compare the contents.
record DfaState(int flags, int[] waiting) {
  static final int NEIGHBOUR_MASK = 3;

  /** A new thread starts at every position until one matches. */
  static final int SEARCHING = 4;

  /** Threads are ranked by where they began, to find the leftmost match. */
  static final int ORDERED = 8;

  /** A match ended before the character just passed, which assertions had to see first. */
  static final int MATCHED = 16;

  static final int DIVIDER = -1;

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  boolean isDead() {
    return waiting.length == 0 && !has(SEARCHING);
  }

  /** Whether a match ends here and nothing that follows could better it. */
  boolean isSettled() {
    return waiting.length > 0
        && waiting[0] == Nfa.MATCH
        && (waiting.length == 1 || waiting[1] == DIVIDER);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DfaState that
        && flags == that.flags
        && Arrays.equals(waiting, that.waiting);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(waiting) + flags;
  }
}
