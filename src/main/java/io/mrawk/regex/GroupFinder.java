package io.mrawk.regex;

import io.mrawk.text.LimitException;
import java.util.Arrays;

/**
 * Finds where the groups lie in a known match. As in gawk, the way through that prefers earlier
 * alternatives and longer repetitions wins.
 *
 * <p>It backtracks, but never tries an instruction twice at one position. To bound its memory, it
 * takes a long match a stretch at a time. Each way that gets through a stretch waits in a queue,
 * best first, and goes on from there in the next.
 */
final class GroupFinder {
  /** The most pairs of an instruction and a position in a stretch. Each takes a bit. */
  private static final int MOST_PAIRS = 1 << 19;

  private static final int MOST_SLOTS = 8_000_000;

  private final Nfa nfa;
  private final boolean utf8;
  private final WorkMeter meter;
  private final int[] slots;
  private long[] tried = new long[0];

  /** How many positions a stretch has. Tests lower it. */
  int stretch;

  /** Pairs of an instruction and a position; or of a slot's complemented number and old value. */
  private int[] pending = new int[64];

  private int depth;

  /** The ways that have got through this stretch: each an instruction and then its slots. */
  private int[] queued = {};

  private int queuedLength;

  // The match, and the kinds of neighbour that it has.
  private int start;
  private int end;
  private int before;
  private int after;

  // This stretch, and the start of the first character after it.
  private int first;
  private int last;
  private int nextFirst;

  GroupFinder(PatternNode root, int groupCount, boolean utf8, WorkMeter meter) {
    this.nfa = new Nfa(root, Nfa.Use.GROUPS);
    this.utf8 = utf8;
    this.meter = meter;
    slots = new int[2 * (groupCount + 1)];
    stretch = Math.max(1, MOST_PAIRS / nfa.size());
  }

  /** The bounds of each group, given the characters on either side of the match. */
  int[] find(byte[] bytes, int matchStart, int matchEnd, int codeBefore, int codeAfter) {
    start = matchStart;
    end = matchEnd;
    before = Assertion.neighbour(codeBefore, utf8);
    after = Assertion.neighbour(codeAfter, utf8);
    Arrays.fill(slots, -1);
    slots[0] = start;
    slots[1] = end;
    beginStretch(start);
    boolean isFound = explore(bytes, nfa.start);
    while (!isFound && queuedLength > 0) {
      int[] ways = Arrays.copyOf(queued, queuedLength);
      meter.spend(WorkMeter.INSTRUCTION_COST * MOST_PAIRS + ways.length);
      beginStretch(nextFirst);
      for (int way = 0; way < ways.length && !isFound; way += 1 + slots.length) {
        System.arraycopy(ways, way + 1, slots, 0, slots.length);
        isFound = explore(bytes, ways[way]);
      }
    }
    return slots.clone();
  }

  private void beginStretch(int at) {
    first = at;
    last = at + Math.min(stretch - 1, end - at);
    queuedLength = 0;
    int words = nfa.size() * (last - first + 1) / Long.SIZE + 1;
    tried = words > tried.length ? new long[2 * words] : tried;
    Arrays.fill(tried, 0, words, 0);
  }

  /** Tries every way from the stretch's start, and stops with the slots of one that matches. */
  private boolean explore(byte[] bytes, int entry) {
    depth = 0;
    push(entry, first);
    while (depth > 0) {
      int value = pending[--depth];
      int instruction = pending[--depth];
      if (instruction < 0) {
        slots[~instruction] = value;
      } else if (follow(bytes, instruction, value)) {
        return true;
      }
    }
    return false;
  }

  /** Takes the preferred way at each fork, and says whether that ends the match. */
  private boolean follow(byte[] bytes, int entry, int from) {
    int instruction = entry;
    int at = from;
    for (; at >= 0 && at <= last && isNew(instruction, at); instruction = nfa.next(instruction)) {
      if (instruction == Nfa.MATCH) {
        return at == end;
      }
      at = execute(bytes, instruction, at);
    }
    if (at > last) {
      nextFirst = at;
      enqueue(instruction);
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
      while (at < last && set.contains(bytes[at])) {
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
    int pair = instruction * (last - first + 1) + at - first;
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

  private void enqueue(int instruction) {
    int length = queuedLength + 1 + slots.length;
    if (length > MOST_SLOTS) {
      throw new LimitException(
          "a regular expression has more groups in play than the limit of 4,000,000");
    }
    if (length > queued.length) {
      queued = Arrays.copyOf(queued, Math.min(2 * length, MOST_SLOTS));
    }
    queued[queuedLength] = instruction;
    System.arraycopy(slots, 0, queued, queuedLength + 1, slots.length);
    queuedLength = length;
  }
}
