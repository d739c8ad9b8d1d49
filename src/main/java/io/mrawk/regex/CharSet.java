package io.mrawk.regex;

import java.util.Arrays;
import java.util.List;

/**
 * The characters that one position of a pattern accepts. One-byte characters are kept as bits, and
 * wide ones as the ranges and named classes that were written.
 */
final class CharSet {
  private static final int[] NO_CODES = {};
  private static final long LETTERS = ((1L << 26) - 1) << ('A' - Long.SIZE);

  private final boolean utf8;
  private final boolean ignoreCase;
  private final long[] narrow = new long[4];

  // Only the parser changes these, before the set is shared.
  private int[] wideRanges = NO_CODES;
  private int wideLength;
  private List<NamedClass> wideClasses = List.of();
  private boolean negated;

  CharSet(int flags) {
    utf8 = (flags & Regex.UTF8) != 0;
    ignoreCase = (flags & Regex.IGNORE_CASE) != 0;
  }

  static CharSet wordCharacters(int flags) {
    return new CharSet(flags).add(NamedClass.ALNUM).add('_', '_');
  }

  CharSet add(int first, int last) {
    int firstWide = Codes.firstWide(utf8);
    for (int code = first; code <= last && code < firstWide; code++) {
      narrow[code >> 6] |= 1L << code;
    }
    if (ignoreCase) {
      long letters = (narrow[1] | narrow[1] >>> ('a' - 'A')) & LETTERS;
      narrow[1] |= letters | letters << ('a' - 'A');
    }
    if (last >= firstWide) {
      if (wideLength == wideRanges.length) {
        wideRanges = Arrays.copyOf(wideRanges, 2 * wideLength + 2);
      }
      wideRanges[wideLength++] = Math.max(first, firstWide);
      wideRanges[wideLength++] = last + 1;
    }
    return this;
  }

  CharSet add(NamedClass named) {
    for (int code = 0; code < 0x80; code++) {
      if (named.contains(code)) {
        add(code, code);
      }
    }
    if (utf8 && !named.isAsciiOnly() && !wideClasses.contains(named)) {
      NamedClass[] classes = wideClasses.toArray(new NamedClass[wideClasses.size() + 1]);
      classes[classes.length - 1] = named;
      wideClasses = List.of(classes);
    }
    return this;
  }

  /**
   * Turns the set into its complement, which as in gawk has no stray bytes. Nothing may be added
   * afterwards.
   */
  CharSet negate() {
    negated = true;
    for (int i = 0; i < Codes.firstWide(utf8) / Long.SIZE; i++) {
      narrow[i] = ~narrow[i];
    }
    return this;
  }

  boolean contains(int code) {
    if (code < Codes.firstWide(utf8)) {
      return code >= 0 && (narrow[code >> 6] >>> code & 1) != 0;
    }
    if (code >= Codes.FIRST_STRAY) {
      return !negated && lists(code);
    }
    boolean listed =
        lists(code)
            || (ignoreCase
                && (lists(Character.toLowerCase(code)) || lists(Character.toUpperCase(code))));
    return listed != negated;
  }

  private boolean lists(int code) {
    for (int i = 0; i < wideLength; i += 2) {
      if (code >= wideRanges[i] && code < wideRanges[i + 1]) {
        return true;
      }
    }
    for (int i = 0; i < wideClasses.size(); i++) {
      if (wideClasses.get(i).contains(code)) {
        return true;
      }
    }
    return false;
  }

  /** One of four words with a bit for each one-byte member. */
  long narrowBits(int index) {
    return narrow[index];
  }

  /** Pairs of a first wide code and the code after the last. */
  int[] wideRanges() {
    return wideLength == 0 ? NO_CODES : Arrays.copyOf(wideRanges, wideLength);
  }

  List<NamedClass> wideClasses() {
    return wideClasses;
  }

  boolean mayContainWide() {
    return wideLength > 0 || !wideClasses.isEmpty() || (negated && utf8);
  }

  /**
   * The members if there are no more than {@code most} and each has one spelling in bytes, else
   * none. When case is ignored, lower-case letters stand for both.
   */
  int[] fewMembers(int most) {
    if (negated || !wideClasses.isEmpty() || (ignoreCase && wideLength > 0)) {
      return NO_CODES;
    }
    int[] members = new int[most + 1];
    int count = 0;
    for (int i = 0; i < narrow.length; i++) {
      long bits = ignoreCase && i == 1 ? narrow[i] & ~LETTERS : narrow[i];
      for (; bits != 0 && count <= most; bits &= bits - 1) {
        members[count++] = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    count = addWideMembers(members, count);
    return count > most ? NO_CODES : Arrays.copyOf(members, count);
  }

  private int addWideMembers(int[] members, int narrowCount) {
    int count = narrowCount;
    for (int i = 0; i < wideLength; i += 2) {
      if (wideRanges[i + 1] > Codes.FIRST_STRAY) {
        return members.length;
      }
      for (int code = wideRanges[i]; code < wideRanges[i + 1] && count < members.length; code++) {
        members[count++] = code;
      }
    }
    return count;
  }
}
