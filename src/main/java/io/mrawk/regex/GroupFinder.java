package io.mrawk.regex;

import io.mrawk.text.LimitException;
import java.util.Arrays;

/**
 * Finds where the groups lie in a known match, by running all the NFA's threads in step. As in
 * gawk, the way through that prefers earlier alternatives and longer repetitions wins.
 */
final class GroupFinder {
  private static final int MOST_SLOTS = 8_000_000;

  private final Nfa nfa;
  private final boolean utf8;
  private final WorkMeter meter;
  private final InstructionMarks visited;
  private final GroupBacktracker backtracker;

  /** Instructions yet to follow; or a slot's old value, then its complemented number. */
  private final int[] pending;

  /** The slots of the thread being followed. */
  private final int[] slots;

  /** The threads for the next character, best first: each an instruction and then its slots. */
  private int[] queued = new int[64];

  private int[] running = new int[64];
  private int queuedLength;

  // The step being taken.
  private int position;
  private int code;
  private int behind;
  private int ahead;

  GroupFinder(PatternNode root, int groupCount, boolean utf8, WorkMeter meter) {
    this.nfa = new Nfa(root, Nfa.Use.GROUPS);
    this.utf8 = utf8;
    this.meter = meter;
    visited = new InstructionMarks(nfa.size());
    backtracker = new GroupBacktracker(nfa, groupCount, utf8);
    pending = new int[2 * nfa.size() + 1];
    slots = new int[2 * (groupCount + 1)];
  }

  /** The bounds of each group, given the characters on either side of the match. */
  int[] find(byte[] bytes, int start, int end, int before, int after) {
    return backtracker.fits(end - start)
        ? backtracker.find(bytes, start, end, before, after)
        : findInStep(bytes, start, end, before, after);
  }

  /** Needs no memory in proportion to the match. */
  int[] findInStep(byte[] bytes, int start, int end, int before, int after) {
    Arrays.fill(slots, -1);
    slots[0] = start;
    slots[1] = end;
    queuedLength = 0;
    enqueue(nfa.start());
    ahead = Assertion.neighbour(before, utf8);
    for (position = start; position < end; position += Codes.width(code, utf8)) {
      code = Codes.at(bytes, position, end, utf8);
      step(nfa.looksAtWords() ? Assertion.neighbour(code, utf8) : Assertion.OTHER);
    }
    code = Codes.NONE;
    step(Assertion.neighbour(after, utf8));
    return slots.clone();
  }

  private void step(int neighbour) {
    behind = ahead;
    ahead = neighbour;
    int[] threads = queued;
    int length = queuedLength;
    queued = running;
    running = threads;
    queuedLength = 0;
    visited.clear();
    for (int at = 0; at < length; at += slots.length + 1) {
      System.arraycopy(threads, at + 1, slots, 0, slots.length);
      if (follow(threads[at])) {
        return;
      }
    }
  }

  /** Follows one thread. At the match's end, stops with its slots if it gets through. */
  private boolean follow(int first) {
    int depth = 0;
    int steps = 0;
    pending[depth++] = first;
    while (depth > 0) {
      int instruction = pending[--depth];
      if (instruction < 0) {
        slots[~instruction] = pending[--depth];
      } else if (instruction == Nfa.MATCH && code == Codes.NONE) {
        return true;
      } else if (visited.add(instruction)) {
        depth = execute(instruction, depth);
        steps++;
      }
    }
    meter.spend(WorkMeter.INSTRUCTION_COST * steps + slots.length);
    return false;
  }

  /** Pushes what follows an instruction, and returns the new depth of the stack. */
  private int execute(int instruction, int oldDepth) {
    int depth = oldDepth;
    int operand = nfa.operand(instruction);
    boolean goesOn = true;
    switch (nfa.kind(instruction)) {
      case Nfa.SPLIT -> pending[depth++] = operand;
      case Nfa.SAVE -> {
        pending[depth++] = slots[operand];
        pending[depth++] = ~operand;
        slots[operand] = position;
      }
      case Nfa.CHECK -> goesOn = nfa.passes(instruction, behind, ahead);
      case Nfa.MOVED -> goesOn = slots[operand] != position;
      case Nfa.TAKE -> {
        goesOn = false;
        if (nfa.set(instruction).contains(code)) {
          enqueue(nfa.next(instruction));
        }
      }
      default -> goesOn = false;
    }
    if (goesOn) {
      pending[depth++] = nfa.next(instruction);
    }
    return depth;
  }

  private void enqueue(int instruction) {
    int length = queuedLength + 1 + slots.length;
    if (length > queued.length) {
      if (length > MOST_SLOTS) {
        throw new LimitException(
            "a regular expression has more groups in play than the limit of 4,000,000");
      }
      queued = Arrays.copyOf(queued, Math.min(2 * length, MOST_SLOTS));
    }
    queued[queuedLength] = instruction;
    System.arraycopy(slots, 0, queued, queuedLength + 1, slots.length);
    queuedLength = length;
  }
}
