package io.mrawk.regex;

import org.jspecify.annotations.Nullable;

/** A table of bytes to scan for. No load depends on the one before, so it outruns a DFA. */
final class ByteSet {
  private final boolean[] members = new boolean[256];
  private final WorkMeter meter;
  private boolean mayMissTextStart;

  ByteSet(WorkMeter meter) {
    this.meter = meter;
  }

  /** The bytes that can start a match after the text's start, or null if a match can be empty. */
  static @Nullable ByteSet starting(PatternNode root, WorkMeter meter) {
    ByteSet set = new ByteSet(meter);
    return set.addStarts(root) ? null : set;
  }

  /** Adds the first bytes of a node's matches, and says whether what follows may come first too. */
  private boolean addStarts(PatternNode node) {
    if (node instanceof PatternNode.Chars chars) {
      add(chars.set(), chars.set().mayContainWide());
      return false;
    }
    if (node instanceof PatternNode.Sequence sequence) {
      for (PatternNode part : sequence.parts()) {
        if (!addStarts(part)) {
          return false;
        }
      }
      return true;
    }
    if (node instanceof PatternNode.Choice choice) {
      boolean empty = false;
      for (PatternNode branch : choice.branches()) {
        empty |= addStarts(branch);
      }
      return empty;
    }
    if (node instanceof PatternNode.Repeat repeat) {
      return addStarts(repeat.body()) || repeat.least() == 0;
    }
    if (node instanceof PatternNode.Group group) {
      return addStarts(group.body());
    }
    boolean textStart = ((PatternNode.Check) node).assertion() == Assertion.TEXT_START;
    mayMissTextStart |= textStart;
    return !textStart;
  }

  /** Whether a match at the very start of the text may start with some other byte. */
  boolean mayMissTextStart() {
    return mayMissTextStart;
  }

  /** Adds a set's one-byte members, and if asked every byte of wide characters. */
  ByteSet add(CharSet set, boolean wide) {
    for (int i = 0; i < members.length / Long.SIZE; i++) {
      long bits = i >= 2 && wide ? -1 : set.narrowBits(i);
      for (; bits != 0; bits &= bits - 1) {
        members[i * Long.SIZE + Long.numberOfTrailingZeros(bits)] = true;
      }
    }
    return this;
  }

  /** The index of the first member in the range, or {@code to}. */
  int find(byte[] bytes, int from, int to) {
    return scan(bytes, from, to, true);
  }

  /** The index of the first byte in the range that is no member, or {@code to}. */
  int skip(byte[] bytes, int from, int to) {
    return scan(bytes, from, to, false);
  }

  private int scan(byte[] bytes, int from, int to, boolean wanted) {
    boolean[] table = members;
    int at = from;
    while (at < to) {
      for (int limit = at + meter.grant(to - at); at < limit; at++) {
        if (table[bytes[at] & 0xFF] == wanted) {
          return at;
        }
      }
    }
    return to;
  }

  /**
   * A bit for each member among up to 64 bytes. Unlike a search, this has no branch to mispredict.
   */
  long marks(byte[] bytes, int from, int to) {
    boolean[] table = members;
    long bits = 0;
    for (int at = to - 1; at >= from; at--) {
      bits = bits << 1 | (table[bytes[at] & 0xFF] ? 1 : 0);
    }
    return bits;
  }
}
