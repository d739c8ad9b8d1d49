package io.mrawk.regex;

import io.mrawk.text.Bytes;
import io.mrawk.text.Utf8;
import java.util.List;

/**
 * Looks for the strings that a match must hold, to skip the text that has none. A search uses it
 * once, and the match ends past what it found, so it cannot make a loop of searches quadratic.
 */
final class Prefilter {
  /** Several strings are sought a window at a time, or an absent one would be sought to the end. */
  private static final int WINDOW = 256;

  private static final int NO_BYTE = -1;

  private final LiteralSearch[] needles;
  private final int soleByte;
  private final boolean sole;
  private final int lead;
  private final int longest;
  private final boolean exact;
  private final boolean prefix;
  private final boolean utf8;
  private final WorkMeter meter;

  Prefilter(RequiredLiterals literals, int flags, WorkMeter meter) {
    boolean ignoreCase = (flags & Regex.IGNORE_CASE) != 0;
    List<String> strings = literals.strings();
    needles = new LiteralSearch[(strings.size() + LiteralSearch.MOST - 1) / LiteralSearch.MOST];
    for (int i = 0; i < needles.length; i++) {
      int first = i * LiteralSearch.MOST;
      needles[i] =
          new LiteralSearch(
              strings.subList(first, Math.min(first + LiteralSearch.MOST, strings.size())),
              ignoreCase);
    }
    int most = 0;
    boolean startsAscii = true;
    for (String string : strings) {
      startsAscii &= string.charAt(0) < 0x80;
      most = Math.max(most, string.length());
    }
    sole = strings.size() == 1;
    longest = most;
    soleByte = sole && most == 1 && !ignoreCase ? strings.get(0).charAt(0) : NO_BYTE;
    lead = literals.lead();
    prefix = lead == 0 && startsAscii;
    exact = literals.whole() && !ignoreCase;
    utf8 = (flags & Regex.UTF8) != 0;
    this.meter = meter;
  }

  /** Whether finding one of the strings is finding a match. */
  boolean isExact() {
    return exact;
  }

  /** Whether every match starts with one of the strings, and they start with a whole character. */
  boolean isPrefix() {
    return prefix;
  }

  /** The length of the one string that the pattern matches, or 0 if it matches others. */
  int soleLength() {
    return exact && sole ? longest : 0;
  }

  /** The one byte that the pattern matches, or -1 if it matches anything else. */
  int soleByte() {
    return exact ? soleByte : NO_BYTE;
  }

  /** Where the first of the strings starts, or -1. */
  int find(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      int limit = at + meter.grant(needles.length == 1 ? to - at : Math.min(to - at, WINDOW));
      int first =
          soleByte == NO_BYTE
              ? findBefore(bytes, at, limit, to)
              : Bytes.indexOf(bytes, at, limit, soleByte);
      if (first >= 0) {
        return first;
      }
      at = limit;
    }
    return -1;
  }

  private int findBefore(byte[] bytes, int from, int limit, int to) {
    int first = limit;
    for (LiteralSearch some : needles) {
      int found = some.find(bytes, from, first - 1, to);
      first = found >= 0 ? found : first;
    }
    return first < limit ? first : -1;
  }

  /** A character's start before which no match starts, even with more text; -1 if none matches. */
  int earliestStart(byte[] bytes, int from, int to) {
    int found = find(bytes, from, to);
    if (found < 0) {
      return -1;
    }
    int earliest = Math.min(found, to - longest + 1);
    int at = earliest - from <= lead ? from : earliest - lead;
    while (utf8 && at > from && Utf8.isContinuation(bytes[at])) {
      at--;
    }
    return at;
  }
}
