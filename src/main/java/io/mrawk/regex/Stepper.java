package io.mrawk.regex;

import java.util.Arrays;

/** Moves a set of threads over one character: the subset construction, a transition at a time. */
final class Stepper {
  private final Nfa nfa;
  private final boolean utf8;
  private final Pace pace;
  private final Marks visited;
  private final Marks queued;
  private final int[] pending;
  private int[] waiting = new int[16];
  private int count;

  // The step being taken.
  private int code;
  private int behind;
  private int ahead;

  Stepper(Nfa nfa, boolean utf8, Pace pace) {
    this.nfa = nfa;
    this.utf8 = utf8;
    this.pace = pace;
    visited = new Marks(nfa.size());
    queued = new Marks(nfa.size());
    pending = new int[nfa.size() + 1];
  }

  /** The threads after a character, or after the text's edge for {@link Codes#NONE}. */
  Threads step(Threads from, int character) {
    code = character;
    behind = from.flags() & Threads.NEIGHBOUR_MASK;
    boolean matters = character == Codes.NONE || nfa.looksAtWords();
    ahead = matters ? Assertion.neighbour(character, utf8) : Assertion.OTHER;
    count = 0;
    visited.clear();
    queued.clear();
    boolean ordered = from.has(Threads.ORDERED);
    boolean matched = false;
    int rankStart = 0;
    for (int instruction : from.waiting()) {
      if (instruction != Threads.DIVIDER) {
        matched |= follow(instruction);
      } else if (matched) {
        break;
      } else {
        rankStart = closeRank(rankStart, true);
      }
    }
    boolean searching = from.has(Threads.SEARCHING) && !matched;
    matched |= searching && follow(nfa.start());
    closeRank(rankStart, ordered);
    int flags = ahead | (ordered ? Threads.ORDERED : 0);
    if (matched) {
      flags |= Threads.MATCHED;
    } else if (searching && character != Codes.NONE) {
      flags |= Threads.SEARCHING;
    }
    return new Threads(flags, Arrays.copyOf(waiting, count));
  }

  /** Sorts a rank, so that equal sets make equal states, and returns where the next starts. */
  private int closeRank(int rankStart, boolean ordered) {
    if (count > rankStart + 1) {
      Arrays.sort(waiting, rankStart, count);
    }
    if (ordered && count > rankStart) {
      enqueue(Threads.DIVIDER);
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
    pace.spend(Pace.INSTRUCTION_COST * steps);
    return matched;
  }

  private void enqueue(int instruction) {
    if (count == waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * count);
    }
    waiting[count++] = instruction;
  }
}
