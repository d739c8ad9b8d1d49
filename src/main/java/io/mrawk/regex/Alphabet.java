package io.mrawk.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Sorts characters into classes that an automaton cannot tell apart, to keep its table small. */
final class Alphabet {
  /** The class of each byte. In UTF-8 mode all bytes of wide characters share the last. */
  final char[] byteClasses = new char[256];

  final int classCount;

  private final boolean ignoreCase;
  private final int[] wideEdges;
  private final NamedClass[] wideClasses;

  Alphabet(Nfa nfa, int flags) {
    boolean utf8 = (flags & Regex.UTF8) != 0;
    ignoreCase = (flags & Regex.IGNORE_CASE) != 0;
    Set<CharSet> sets = new LinkedHashSet<>(nfa.sets);
    if (nfa.looksAtWords()) {
      sets.add(CharSet.wordCharacters(flags));
    }
    classCount = classifyBytes(sets, utf8);
    BitSet edges = new BitSet();
    Set<NamedClass> classes = new LinkedHashSet<>();
    for (CharSet set : sets) {
      for (int edge : set.wideRanges()) {
        edges.set(edge);
      }
      classes.addAll(set.wideClasses());
    }
    wideEdges = new int[edges.cardinality()];
    for (int i = 0; i < wideEdges.length; i++) {
      wideEdges[i] = edges.nextSetBit(i == 0 ? 0 : wideEdges[i - 1] + 1);
    }
    wideClasses = classes.toArray(new NamedClass[0]);
  }

  /** Starts a new class at each byte where some set's membership changes. */
  private int classifyBytes(Set<CharSet> sets, boolean utf8) {
    long[] edges = new long[4];
    for (CharSet set : sets) {
      long carry = set.narrowBits(0) & 1;
      for (int i = 0; i < edges.length; i++) {
        long bits = set.narrowBits(i);
        edges[i] |= bits ^ (bits << 1 | carry);
        carry = bits >>> (Long.SIZE - 1);
      }
    }
    if (utf8) {
      edges[2] = 1;
    }
    int current = 0;
    for (int value = 0; value < byteClasses.length; value++) {
      current += (int) (edges[value >> 6] >>> value & 1);
      byteClasses[value] = (char) current;
    }
    return current + 1;
  }

  /** A number that only wide characters which behave alike can share. */
  int wideClass(int code) {
    if (code >= Codes.FIRST_STRAY
        || (ignoreCase && Character.toLowerCase(code) != Character.toUpperCase(code))) {
      return -code;
    }
    int found = Arrays.binarySearch(wideEdges, code);
    int wideClass = found >= 0 ? found + 1 : -found - 1;
    for (NamedClass named : wideClasses) {
      wideClass = 2 * wideClass + (named.contains(code) ? 1 : 0);
    }
    return wideClass;
  }
}
