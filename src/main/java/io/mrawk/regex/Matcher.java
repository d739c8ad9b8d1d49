package io.mrawk.regex;

import io.mrawk.text.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Matches one regular expression for one thread. It picks the cheapest search that the pattern's
 * shape allows, and builds automata only when they are first needed.
 *
 * <p>The subject is always the range {@code from} to {@code to}; positions are indexes into the
 * array.
 */
public final class Matcher {
  /** Failed attempts may read this many bytes for each one passed, before searching takes over. */
  private static final int WASTE_RATIO = 4;

  private static final int WASTE_ALLOWANCE = 64;

  private final PatternNode root;
  private final int groupCount;
  private final int flags;
  private final boolean utf8;
  private final WorkMeter meter;

  /** Whether every match touches an edge of the text, as for a pattern that trims both ends. */
  private final boolean anchored;

  private final boolean triesStart;
  private final boolean triesEnd;
  private final @Nullable Prefilter prefilter;
  private final @Nullable ClassSearch soleClass;

  private @Nullable ByteSet firstBytes;
  private @Nullable Dfa forward;
  private @Nullable Dfa backward;
  private @Nullable GroupFinder groupFinder;
  private boolean startsText = true;
  private int start;
  private int end;
  private boolean hitEnd;

  Matcher(PatternNode root, int groupCount, int flags, WorkMeter meter) {
    this.root = root;
    this.groupCount = groupCount;
    this.flags = flags;
    this.utf8 = (flags & Regex.UTF8) != 0;
    this.meter = meter;
    anchored = PatternNode.requires(root, Assertion.TEXT_START, Assertion.TEXT_END);
    triesEnd = anchored && !PatternNode.requires(root, Assertion.TEXT_START);
    triesStart = anchored && !(triesEnd && PatternNode.requires(root, Assertion.TEXT_END));
    RequiredLiterals literals = anchored ? null : RequiredLiterals.of(root, utf8);
    prefilter =
        literals != null && literals.isUseful() ? new Prefilter(literals, flags, meter) : null;
    soleClass =
        prefilter != null && prefilter.soleLength() > 0 ? null : ClassSearch.of(root, meter);
  }

  /** Says whether {@code ^} can match at a subject's start, which it does by default. */
  public void startsText(boolean value) {
    startsText = value;
  }

  /** Replaces the checkpoint that the matcher was made with. */
  public void useCheckpoint(Runnable checkpoint) {
    meter.checkpoint = checkpoint;
  }

  /** Lets go of what it can build again. */
  public void forgetAutomata() {
    forward = null;
    backward = null;
    groupFinder = null;
  }

  /** Whether the subject holds a match. */
  public boolean test(byte[] bytes, int from, int to) {
    if (prefilter != null) {
      if (prefilter.isExact()) {
        return prefilter.find(bytes, from, to) >= 0;
      }
      if (prefilter.isPrefix()) {
        return testAtPrefixes(prefilter, bytes, from, to);
      }
      int at = prefilter.earliestStart(bytes, from, to);
      return at >= 0 && testFrom(bytes, from, to, at);
    }
    if (anchored) {
      return testAtEdges(bytes, from, to);
    }
    if (soleClass != null) {
      int at = soleClass.start(bytes, from, to);
      return at < to && (bytes[at] >= 0 || testFrom(bytes, from, to, at));
    }
    return testFrom(bytes, from, to, from);
  }

  private boolean testAtEdges(byte[] bytes, int from, int to) {
    return (triesStart && startsText && forward().matches(Assertion.EDGE, bytes, from, to))
        || (triesEnd
            && backward().matchStart(bytes, to, Codes.NONE, from, beforeSubject(), true) >= 0);
  }

  /** Runs the automaton only where a prefix stands, unless that proves wasteful. */
  private boolean testAtPrefixes(Prefilter filter, byte[] bytes, int from, int to) {
    long wasted = 0;
    for (int at = from; (at = filter.find(bytes, at, to)) >= 0; at++) {
      if (wasted > WASTE_ALLOWANCE + (long) WASTE_RATIO * (at - from)) {
        return testFrom(bytes, from, to, at);
      }
      Dfa dfa = forward();
      if (dfa.matches(neighbourBefore(dfa, bytes, from, at), bytes, at, to)) {
        return true;
      }
      wasted += dfa.stoppedAt() - at;
    }
    return false;
  }

  private boolean testFrom(byte[] bytes, int from, int to, int first) {
    Dfa dfa = forward();
    int at = candidate(bytes, from, to, first);
    return dfa.matches(DfaState.SEARCHING | neighbourBefore(dfa, bytes, from, at), bytes, at, to);
  }

  /** Finds the leftmost-longest match that starts at or after {@code searchFrom}. */
  public boolean find(byte[] bytes, int from, int to, int searchFrom) {
    hitEnd = true;
    if (searchFrom > to) {
      return false;
    }
    if (soleClass != null) {
      return findClass(soleClass, bytes, from, to, searchFrom);
    }
    if (prefilter != null) {
      return findFiltered(prefilter, bytes, from, to, searchFrom);
    }
    return anchored
        ? findAtEdges(bytes, from, to, searchFrom)
        : findByAttempts(bytes, from, to, searchFrom);
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether bytes past the subject's end could have changed the result of the last find. */
  public boolean hitEnd() {
    return hitEnd;
  }

  /** The one byte that the pattern matches, or -1 if it matches anything else. */
  public int soleByte() {
    return prefilter == null ? -1 : prefilter.soleByte();
  }

  /** Null unless the pattern is one class, or one class repeated. */
  public @Nullable ClassSearch soleClass() {
    return soleClass;
  }

  /** The number of parenthesized groups. */
  public int groupCount() {
    return groupCount;
  }

  /**
   * After a successful find in this subject, the start and end of the match and then of each group,
   * with -1 for a group that took no part.
   */
  public int[] groups(byte[] bytes, int from, int to) {
    if (groupCount == 0) {
      return new int[] {start, end};
    }
    if (groupFinder == null) {
      groupFinder = new GroupFinder(root, groupCount, utf8, meter);
    }
    return groupFinder.find(bytes, start, end, before(bytes, from, start), afterMatch(bytes, to));
  }

  private boolean findClass(ClassSearch search, byte[] bytes, int from, int to, int first) {
    start = search.start(bytes, first, to);
    if (start == to) {
      return false;
    }
    end = search.end(bytes, start, to);
    if (end < 0) {
      return findByAttempts(bytes, from, to, start);
    }
    hitEnd = end == to && search.isRepeated();
    return true;
  }

  private boolean findFiltered(Prefilter filter, byte[] bytes, int from, int to, int first) {
    int length = filter.soleLength();
    if (length > 0) {
      start = filter.find(bytes, first, to);
      end = start + length;
      hitEnd = start < 0;
      return start >= 0;
    }
    int at = filter.earliestStart(bytes, first, to);
    return at >= 0 && findByAttempts(bytes, from, to, at);
  }

  private boolean findAtEdges(byte[] bytes, int from, int to, int first) {
    if (triesStart && first == from && startsText) {
      Dfa dfa = forward();
      start = from;
      end = dfa.matchEnd(Assertion.EDGE, bytes, from, to);
      if (end >= 0) {
        hitEnd = dfa.hitEnd();
        return true;
      }
    }
    end = to;
    return triesEnd && findStart(bytes, from, to, first);
  }

  /** Tries each likely start in turn, which reads an ordinary match only once. */
  private boolean findByAttempts(byte[] bytes, int from, int to, int first) {
    Dfa dfa = forward();
    long wasted = 0;
    boolean anyHitEnd = false;
    int at = first;
    while (true) {
      at = candidate(bytes, from, to, at);
      int neighbour = neighbourBefore(dfa, bytes, from, at);
      boolean search = wasted > WASTE_ALLOWANCE + (long) WASTE_RATIO * (at - first);
      int mode = search ? DfaState.SEARCHING | DfaState.ORDERED : 0;
      end = dfa.matchEnd(mode | neighbour, bytes, at, to);
      anyHitEnd |= dfa.hitEnd();
      if (end >= 0) {
        start = at;
        hitEnd = anyHitEnd;
        return !search || findStart(bytes, from, to, at);
      }
      if (search || at == to) {
        return false;
      }
      wasted += dfa.stoppedAt() - at;
      at += utf8 ? Utf8.width(bytes, at, to) : 1;
    }
  }

  /** Finds the leftmost start, from {@code first} on, of a match that ends at {@link #end}. */
  private boolean findStart(byte[] bytes, int from, int to, int first) {
    int before = before(bytes, from, first);
    start = backward().matchStart(bytes, end, afterMatch(bytes, to), first, before, false);
    return start >= 0;
  }

  /** The first position from {@code at} on where a match might start. */
  private int candidate(byte[] bytes, int from, int to, int at) {
    return firstBytes == null || (at == from && firstBytes.mayMissTextStart())
        ? at
        : firstBytes.find(bytes, at, to);
  }

  private int neighbourBefore(Dfa dfa, byte[] bytes, int from, int at) {
    if (at > from) {
      return dfa.neighbourBefore(bytes, from, at);
    }
    return startsText ? Assertion.EDGE : Assertion.OTHER;
  }

  private int before(byte[] bytes, int from, int at) {
    return at > from ? Codes.before(bytes, from, at, utf8) : beforeSubject();
  }

  /** A newline stands in for unseen text: it is neither the edge nor part of a word. */
  private int beforeSubject() {
    return startsText ? Codes.NONE : '\n';
  }

  private int afterMatch(byte[] bytes, int to) {
    return end < to ? Codes.at(bytes, end, to, utf8) : Codes.NONE;
  }

  private Dfa forward() {
    return forward != null ? forward : makeForward();
  }

  private Dfa makeForward() {
    firstBytes = anchored ? null : ByteSet.starting(root, meter);
    forward = new Dfa(new Nfa(root, Nfa.Use.FORWARD), flags, meter);
    return forward;
  }

  private Dfa backward() {
    if (backward == null) {
      backward = new Dfa(new Nfa(root, Nfa.Use.BACKWARD), flags, meter);
    }
    return backward;
  }
}
