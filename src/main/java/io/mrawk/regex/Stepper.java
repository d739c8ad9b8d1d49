package io.mrawk.regex;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Moves a set of threads over one character: the subset construction, a transition at a time. */
final class Stepper {
  /** Bounds the memory of {@link #openings}, in ints. */
  private static final int OPENINGS_BUDGET = 1 << 19;

  private static final int OPENING_OVERHEAD = 24;

  private final Nfa nfa;
  private final boolean utf8;
  private final WorkMeter meter;
  private final InstructionMarks visited;
  private final InstructionMarks queued;
  private final int[] pending;

  /**
   * What a new thread becomes, by character and neighbour. Every step of a search starts one, and a
   * list of Chinese words has thousands of first characters to try.
   */
  private final Map<Integer, DfaState> openings = new HashMap<>();

  private int openingsSize;
  private int[] waiting = new int[16];
  private int count;

  // The step being taken.
  private int code;
  private int behind;
  private int ahead;

  Stepper(Nfa nfa, boolean utf8, WorkMeter meter) {
    this.nfa = nfa;
    this.utf8 = utf8;
    this.meter = meter;
    visited = new InstructionMarks(nfa.size());
    queued = new InstructionMarks(nfa.size());
    pending = new int[nfa.size() + 1];
  }

  /** The threads after a character, or after the text's edge for {@link Codes#NONE}. */
  DfaState step(DfaState from, int character) {
    int neighbour = from.flags() & DfaState.NEIGHBOUR_MASK;
    DfaState opening = from.has(DfaState.SEARCHING) ? opening(neighbour, character) : null;
    code = character;
    behind = neighbour;
    boolean matters = character == Codes.NONE || nfa.looksAtWords();
    ahead = matters ? Assertion.neighbour(character, utf8) : Assertion.OTHER;
    count = 0;
    visited.clear();
    queued.clear();
    boolean ordered = from.has(DfaState.ORDERED);
    boolean matched = false;
    int rankStart = 0;
    for (int instruction : from.waiting()) {
      if (instruction != DfaState.DIVIDER) {
        matched |= follow(instruction);
      } else if (matched) {
        break;
      } else {
        rankStart = closeRank(rankStart, true);
      }
    }
    if (opening != null && !matched) {
      matched = join(opening);
    }
    closeRank(rankStart, ordered);
    int flags = ahead | (ordered ? DfaState.ORDERED : 0);
    if (matched) {
      flags |= DfaState.MATCHED;
    } else if (opening != null && character != Codes.NONE) {
      flags |= DfaState.SEARCHING;
    }
    return new DfaState(flags, Arrays.copyOf(waiting, count));
  }

  private DfaState opening(int neighbour, int character) {
    int key = character << 2 | neighbour;
    DfaState opening = openings.get(key);
    if (opening == null) {
      opening = step(new DfaState(neighbour, new int[] {nfa.start}), character);
      if (openingsSize > OPENINGS_BUDGET) {
        openings.clear();
        openingsSize = 0;
      }
      openings.put(key, opening);
      openingsSize += opening.waiting().length + OPENING_OVERHEAD;
    }
    return opening;
  }

  /** Queues the new threads that no older one is ahead of, and says if they matched at once. */
  private boolean join(DfaState opening) {
    for (int instruction : opening.waiting()) {
      if (queued.add(instruction)) {
        enqueue(instruction);
      }
    }
    meter.spend(WorkMeter.INSTRUCTION_COST * (opening.waiting().length + 1));
    return opening.has(DfaState.MATCHED);
  }

  /** Sorts a rank, so that equal sets make equal states, and returns where the next starts. */
  private int closeRank(int rankStart, boolean ordered) {
    if (count > rankStart + 1) {
      Arrays.sort(waiting, rankStart, count);
    }
    if (ordered && count > rankStart) {
      enqueue(DfaState.DIVIDER);
    }
    return count;
  }

  /** Queues all that lies one character on from an instruction, and says if a match is here. */
  private boolean follow(int first) {
    boolean matched = false;
    int depth = 0;
    int steps = 0;
    pending[depth++] = first;
    while (depth > 0) {
      int instruction = pending[--depth];
      if (!visited.add(instruction)) {
        continue;
      }
      steps++;
      int next = nfa.next(instruction);
      switch (nfa.kind(instruction)) {
        case Nfa.TAKE -> {
          if (nfa.set(instruction).contains(code) && queued.add(next)) {
            enqueue(next);
          }
        }
        case Nfa.SPLIT -> {
          pending[depth++] = next;
          pending[depth++] = nfa.operand(instruction);
        }
        case Nfa.CHECK -> {
          if (nfa.passes(instruction, behind, ahead)) {
            pending[depth++] = next;
          }
        }
        default -> matched = true;
      }
    }
    meter.spend(WorkMeter.INSTRUCTION_COST * steps);
    return matched;
  }

  private void enqueue(int instruction) {
    if (count == waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * count);
    }
    waiting[count++] = instruction;
  }
}
