package io.mrawk.regex;

import io.mrawk.text.MemoryLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The states and transitions of a DFA, made as the input calls for them. When they outgrow their
 * budget all are dropped, so memory is bounded and a character costs at most one NFA step.
 *
 * <p>A state is the index of its row in {@link #rows}, and is odd if {@link DfaState#MATCHED}. A
 * row has a column for each byte class, one for the text's edge, and the number of its threads.
 */
final class StateTable {
  static final int DEAD_MATCHED = -1;
  static final int DEAD = -2;
  static final int UNKNOWN = -4;

  // Memory is counted in ints.
  private static final int LEAST_BUDGET = 1 << 18;
  private static final int MOST_BUDGET = 1 << 22;
  private static final int BUDGET_PER_INSTRUCTION = 96;
  private static final int STATE_OVERHEAD = 24;

  private static final int LEAST_WIDE_SLOTS = 1 << 9;
  private static final int MOST_WIDE_SLOTS = 1 << 18;
  private static final int[] EMPTY = {};

  final char[] byteClasses;

  /** Replaced when it grows. Bytes of wide characters always lead to {@link #UNKNOWN}. */
  int[] rows;

  private final Nfa nfa;
  private final Alphabet alphabet;
  private final Stepper stepper;
  private final int firstWide;
  private final int edgeColumn;
  private final int budget;
  private final int[] starts = new int[DfaState.MATCHED];
  private final Map<DfaState, Integer> states = new HashMap<>();
  private final List<DfaState> contents = new ArrayList<>();

  /** A direct-mapped cache of transitions on wide characters: state, wide class, next state. */
  private int[] wide = EMPTY;

  private int length;
  private int used;

  StateTable(Nfa nfa, int flags, WorkMeter meter) {
    boolean utf8 = (flags & Regex.UTF8) != 0;
    this.nfa = nfa;
    alphabet = new Alphabet(nfa, flags);
    stepper = new Stepper(nfa, utf8, meter);
    byteClasses = alphabet.byteClasses;
    firstWide = Codes.firstWide(utf8);
    edgeColumn = alphabet.classCount;
    budget = Math.min(LEAST_BUDGET + BUDGET_PER_INSTRUCTION * nfa.size(), MOST_BUDGET);
    rows = new int[8 * (edgeColumn + 3)];
    Arrays.fill(starts, UNKNOWN);
  }

  static boolean isMatched(int state) {
    return (state & 1) != 0;
  }

  /** The state to begin in, given as the flags of its {@link DfaState}. */
  int start(int flags) {
    int state = starts[flags];
    return state != UNKNOWN ? state : makeStart(flags);
  }

  private int makeStart(int flags) {
    boolean searching = (flags & DfaState.SEARCHING) != 0;
    int state = intern(new DfaState(flags, searching ? EMPTY : new int[] {nfa.start}));
    starts[flags] = state;
    return state;
  }

  /** The state after the edge of the text: one of the dead ones. */
  int atEdge(int state) {
    int next = rows[state + edgeColumn];
    return next != UNKNOWN ? next : next(state, Codes.NONE);
  }

  /** The state after a character. Every other state number may be stale afterwards. */
  int next(int state, int code) {
    if (code >= firstWide) {
      return nextWide(state, code);
    }
    int column = code == Codes.NONE ? edgeColumn : byteClasses[code];
    if (rows[state + column] != UNKNOWN) {
      return rows[state + column];
    }
    int source = makeRoom(state);
    int next = intern(stepper.step(threads(source), code));
    rows[source + column] = next;
    return next;
  }

  private int nextWide(int state, int code) {
    if (wide.length == 0) {
      wide = new int[3 * Math.min(LEAST_WIDE_SLOTS + 8 * nfa.size(), MOST_WIDE_SLOTS)];
      Arrays.fill(wide, UNKNOWN);
    }
    int wideClass = alphabet.wideClass(code);
    long hash = Integer.toUnsignedLong((state * 0x61C88647 + wideClass) * 0x61C88647);
    int slot = 3 * (int) ((hash * (wide.length / 3)) >>> Integer.SIZE);
    if (wide[slot] != state || wide[slot + 1] != wideClass) {
      int source = makeRoom(state);
      wide[slot + 2] = intern(stepper.step(threads(source), code));
      wide[slot] = source;
      wide[slot + 1] = wideClass;
    }
    return wide[slot + 2];
  }

  DfaState threads(int state) {
    return contents.get(rows[state + edgeColumn + 1]);
  }

  /** Drops all other states if the budget is spent, and returns this one's number. */
  private int makeRoom(int state) {
    if (used < budget) {
      return state;
    }
    DfaState kept = threads(state);
    states.clear();
    contents.clear();
    Arrays.fill(starts, UNKNOWN);
    Arrays.fill(wide, UNKNOWN);
    length = 0;
    used = 0;
    return intern(kept);
  }

  private int intern(DfaState threads) {
    boolean matched = threads.has(DfaState.MATCHED);
    if (threads.isDead()) {
      return matched ? DEAD_MATCHED : DEAD;
    }
    Integer known = states.get(threads);
    if (known != null) {
      return known;
    }
    int state = isMatched(length) == matched ? length : length + 1;
    length = state + edgeColumn + 2;
    if (length > rows.length) {
      // The states behind the rows take as much again.
      MemoryLimit.claim(4L * Integer.BYTES * length);
      rows = Arrays.copyOf(rows, 2 * length);
    }
    Arrays.fill(rows, state, length, UNKNOWN);
    rows[length - 1] = contents.size();
    contents.add(threads);
    states.put(threads, state);
    used += edgeColumn + threads.waiting().length + STATE_OVERHEAD;
    return state;
  }
}
