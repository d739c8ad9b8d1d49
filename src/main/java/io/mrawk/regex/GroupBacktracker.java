package io.mrawk.regex;

import java.util.Arrays;

/**
 * Finds the groups of a short match several times faster than {@link GroupFinder}, with the same
 * result. It backtracks, but never tries an instruction twice at one position.
 */
final class GroupBacktracker {
  /** The most pairs of an instruction and a position, each of which takes a bit. */
  private static final int MOST_PAIRS = 1 << 19;

  private final Nfa nfa;
  private final boolean utf8;
  private final int[] slots;
  private long[] tried = new long[0];

  /** Pairs of an instruction and a position; or of a slot's complemented number and old value. */
  private int[] pending = new int[64];

  private int depth;

  // The match, and the kinds of neighbour that it has.
  private int start;
  private int end;
  private int before;
  private int after;

  GroupBacktracker(Nfa nfa, int groupCount, boolean utf8) {
    this.nfa = nfa;
    this.utf8 = utf8;
    slots = new int[2 * (groupCount + 1)];
  }

  boolean fits(int length) {
    return nfa.size() * (length + 1L) <= MOST_PAIRS;
  }

  /** See {@link GroupFinder#find}. */
  int[] find(byte[] bytes, int matchStart, int matchEnd, int codeBefore, int codeAfter) {
    start = matchStart;
    end = matchEnd;
    before = Assertion.neighbour(codeBefore, utf8);
    after = Assertion.neighbour(codeAfter, utf8);
    int words = nfa.size() * (end - start + 1) / Long.SIZE + 1;
    tried = words > tried.length ? new long[2 * words] : tried;
    Arrays.fill(tried, 0, words, 0);
    Arrays.fill(slots, -1);
    slots[0] = start;
    slots[1] = end;
    depth = 0;
    push(nfa.start(), start);
    while (depth > 0) {
      int value = pending[--depth];
      int instruction = pending[--depth];
      if (instruction < 0) {
        slots[~instruction] = value;
      } else if (follow(bytes, instruction, value)) {
        break;
      }
    }
    return slots.clone();
  }

  /** Takes the preferred way at each fork, and says whether that ends the match. */
  private boolean follow(byte[] bytes, int first, int from) {
    int instruction = first;
    for (int at = from; at >= 0 && isNew(instruction, at); instruction = nfa.next(instruction)) {
      if (instruction == Nfa.MATCH) {
        return at == end;
      }
      at = execute(bytes, instruction, at);
    }
    return false;
  }

  /** The position after an instruction, or -1 if it fails. */
  private int execute(byte[] bytes, int instruction, int at) {
    int operand = nfa.operand(instruction);
    return switch (nfa.kind(instruction)) {
      case Nfa.SPLIT -> fork(bytes, instruction, at);
      case Nfa.SAVE -> {
        push(~operand, slots[operand]);
        slots[operand] = at;
        yield at;
      }
      case Nfa.CHECK -> passes(bytes, instruction, at) ? at : -1;
      case Nfa.MOVED -> slots[operand] == at ? -1 : at;
      default -> {
        int code = at < end ? Codes.at(bytes, at, end, utf8) : Codes.NONE;
        yield nfa.set(instruction).contains(code) ? at + Codes.width(code, utf8) : -1;
      }
    };
  }

  /** Most of a match goes to loops over one class, so those run here while the text is ASCII. */
  private int fork(byte[] bytes, int split, int from) {
    int body = nfa.next(split);
    int exit = nfa.operand(split);
    int at = from;
    push(exit, at);
    if (nfa.kind(body) == Nfa.TAKE && nfa.next(body) == split) {
      CharSet set = nfa.set(body);
      while (at < end && set.contains(bytes[at])) {
        if (!isNew(split, ++at)) {
          return -1;
        }
        push(exit, at);
      }
    }
    return at;
  }

  private boolean passes(byte[] bytes, int check, int at) {
    return nfa.passes(
        check,
        at == start ? before : Assertion.neighbour(Codes.before(bytes, start, at, utf8), utf8),
        at == end ? after : Assertion.neighbour(Codes.at(bytes, at, end, utf8), utf8));
  }

  private boolean isNew(int instruction, int at) {
    int pair = instruction * (end - start + 1) + at - start;
    long word = tried[pair >>> 6];
    tried[pair >>> 6] = word | 1L << pair;
    return (word >>> pair & 1) == 0;
  }

  private void push(int instruction, int value) {
    if (depth == pending.length) {
      pending = Arrays.copyOf(pending, 2 * depth);
    }
    pending[depth++] = instruction;
    pending[depth++] = value;
  }
}
