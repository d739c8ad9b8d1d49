package io.mrawk.regex;

import org.jspecify.annotations.Nullable;

/**
 * Runs a lazily built automaton over a subject. The inner loops are two loads and one branch a
 * byte; unknown transitions and wide characters leave them.
 *
 * <p>A scan begins in a state given as {@link DfaState} flags.
 */
final class Dfa {
  /** Set in every state that is unknown, dead or matched. */
  private static final int EVENT = Integer.MIN_VALUE | 1;

  private static final int LONG_OVERRUN = 256;
  private static final int TOLERATED_OVERRUNS = 12;

  private final StateTable table;
  private final boolean utf8;
  private final boolean looksAtWords;
  private final WorkMeter meter;
  private int stoppedAt;
  private boolean hitEnd;
  private byte @Nullable [] overrunBytes;
  private int overrunEnd;
  private int overruns;
  private @Nullable DeadEnds deadEnds;

  Dfa(Nfa nfa, int flags, WorkMeter meter) {
    this.table = new StateTable(nfa, flags, meter);
    this.utf8 = (flags & Regex.UTF8) != 0;
    this.looksAtWords = nfa.looksAtWords();
    this.meter = meter;
  }

  /** The kind of neighbour before a position that is not the subject's first. */
  int neighbourBefore(byte[] bytes, int from, int at) {
    return looksAtWords
        ? Assertion.neighbour(Codes.before(bytes, from, at, utf8), utf8)
        : Assertion.OTHER;
  }

  /** Whether any match ends between {@code first} and the subject's end. */
  boolean matches(int mode, byte[] bytes, int first, int to) {
    int state = table.start(mode);
    char[] classes = table.byteClasses;
    int at = first;
    while (at < to) {
      int[] rows = table.rows;
      int next = 0;
      for (int limit = at + meter.grant(to - at); at < limit; at++) {
        next = rows[state + classes[bytes[at] & 0xFF]];
        if ((next & EVENT) != 0) {
          break;
        }
        state = next;
      }
      if (next == StateTable.UNKNOWN) {
        int code = Codes.at(bytes, at, to, utf8);
        at += Codes.width(code, utf8);
        next = table.next(state, code);
        state = next;
      }
      if ((next & EVENT) != 0) {
        stoppedAt = at;
        return StateTable.isMatched(next);
      }
    }
    stoppedAt = to;
    return StateTable.isMatched(table.atEdge(state));
  }

  /** Where the last match seen from {@code first} ends, or -1. */
  int matchEnd(int mode, byte[] bytes, int first, int to) {
    if (deadEnds != null && bytes == overrunBytes && to == overrunEnd) {
      int end = deadEnds.matchEnd(mode, bytes, first, to);
      stoppedAt = deadEnds.stoppedAt();
      hitEnd = true;
      return end;
    }
    int end = scanForEnd(mode, bytes, first, to);
    if (stoppedAt - Math.max(end, first) > LONG_OVERRUN) {
      noteOverrun(bytes, to);
    }
    return end;
  }

  /**
   * Changes to {@link DeadEnds} for a subject in which many scans have read far past their match.
   */
  private void noteOverrun(byte[] bytes, int to) {
    overruns = bytes == overrunBytes && to == overrunEnd ? overruns + 1 : 1;
    overrunBytes = bytes;
    overrunEnd = to;
    deadEnds = overruns > TOLERATED_OVERRUNS ? new DeadEnds(table, utf8, meter) : null;
  }

  private int scanForEnd(int mode, byte[] bytes, int first, int to) {
    int state = table.start(mode);
    char[] classes = table.byteClasses;
    int end = -1;
    int at = first;
    hitEnd = false;
    while (at < to) {
      int[] rows = table.rows;
      int next = 0;
      for (int limit = at + meter.grant(to - at); at < limit; at++) {
        next = rows[state + classes[bytes[at] & 0xFF]];
        end = StateTable.isMatched(next) ? at : end;
        if (next < 0) {
          break;
        }
        state = next;
      }
      if (next == StateTable.UNKNOWN) {
        int code = Codes.at(bytes, at, to, utf8);
        // A stray byte this near the end may be the start of a character that is cut short.
        hitEnd |= code >= Codes.FIRST_STRAY && to - at < Codes.LONGEST;
        next = table.next(state, code);
        end = StateTable.isMatched(next) ? at : end;
        at += Codes.width(code, utf8);
        state = next;
      }
      if (next < 0) {
        stoppedAt = at;
        return end;
      }
    }
    stoppedAt = to;
    hitEnd |= !table.threads(state).isSettled();
    return StateTable.isMatched(table.atEdge(state)) ? to : end;
  }

  /** How far the last {@link #matches} or {@link #matchEnd} read. */
  int stoppedAt() {
    return stoppedAt;
  }

  /** Whether more bytes could have changed the last {@link #matchEnd}. */
  boolean hitEnd() {
    return hitEnd;
  }

  /**
   * Runs a backward automaton and gives the start of a match that ends at {@code end}, or -1.
   *
   * @param after the character after the end, or {@link Codes#NONE}
   * @param lowest the earliest start allowed
   * @param before the character before that, or {@link Codes#NONE}
   * @param anyStart whether to settle for the first start found and not the leftmost
   */
  int matchStart(byte[] bytes, int end, int after, int lowest, int before, boolean anyStart) {
    int state = table.start(Assertion.neighbour(after, utf8));
    char[] classes = table.byteClasses;
    int stop = anyStart ? EVENT : Integer.MIN_VALUE;
    int start = -1;
    int at = end;
    while (at > lowest) {
      int[] rows = table.rows;
      int next = 0;
      for (int limit = at - meter.grant(at - lowest); at > limit; at--) {
        next = rows[state + classes[bytes[at - 1] & 0xFF]];
        start = StateTable.isMatched(next) ? at : start;
        if ((next & stop) != 0) {
          break;
        }
        state = next;
      }
      if (next == StateTable.UNKNOWN) {
        int code = Codes.before(bytes, lowest, at, utf8);
        next = table.next(state, code);
        start = StateTable.isMatched(next) ? at : start;
        at -= Codes.width(code, utf8);
        state = next;
      }
      if ((next & stop) != 0) {
        return start;
      }
    }
    return StateTable.isMatched(table.next(state, before)) ? lowest : start;
  }
}
