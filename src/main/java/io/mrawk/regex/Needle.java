package io.mrawk.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.text.Bytes;

/** Searches for one string by looking for its two rarest bytes at eight positions at once. */
final class Needle {
  private final byte[] text;

  /** Set in every byte before comparing. Ignoring case this way lets a few false hits through. */
  private final long caseBits;

  private final int rareAt;
  private final int otherAt;
  private final long rare;
  private final long other;
  private final long head;
  private final long headMask;

  /** Each char of the string stands for a byte. */
  Needle(String string, boolean ignoreCase) {
    text = string.getBytes(ISO_8859_1);
    caseBits = ignoreCase ? Bytes.repeat('a' - 'A') : 0;
    rareAt = rarest(string, -1);
    otherAt = rarest(string, rareAt);
    rare = Bytes.repeat(text[rareAt]) | caseBits;
    other = Bytes.repeat(text[otherAt]) | caseBits;
    headMask = text.length < Long.BYTES ? ~(-1L << (text.length << 3)) : -1;
    head = (Bytes.paddedWord(text, 0) | caseBits) & headMask;
  }

  /** A rough guess at a byte's share of logs, tables and prose. */
  static double frequency(char value) {
    if (value == ' ') {
      return 0.12;
    }
    if ("etaoinsr01".indexOf(value) >= 0 || value >= 0xC0) {
      return 0.05;
    }
    if ("hldcmup23456789.,/-:\"\t".indexOf(value) >= 0) {
      return 0.025;
    }
    return value >= 'a' ? 0.01 : 0.005;
  }

  private static int rarest(String string, int excluded) {
    int best = excluded == 0 ? string.length() - 1 : 0;
    for (int i = 0; i < string.length(); i++) {
      if (i != excluded && frequency(string.charAt(i)) < frequency(string.charAt(best))) {
        best = i;
      }
    }
    return best;
  }

  int length() {
    return text.length;
  }

  /** The first start from {@code from} to {@code last}, where the string must still fit, or -1. */
  int find(byte[] bytes, int from, int last) {
    int lastWord = Math.min(last, bytes.length - Long.BYTES - Math.max(rareAt, otherAt));
    int at = from;
    for (; at <= lastWord; at += Long.BYTES) {
      long difference =
          ((Bytes.word(bytes, at + rareAt) | caseBits) ^ rare)
              | ((Bytes.word(bytes, at + otherAt) | caseBits) ^ other);
      long marks = (difference - Bytes.LOW_BITS) & ~difference & Bytes.HIGH_BITS;
      if (marks != 0) {
        int found = confirm(bytes, at, marks, last);
        if (found >= 0) {
          return found;
        }
      }
    }
    return at <= last ? findNearArrayEnd(bytes, at, last) : -1;
  }

  /** Fewer than eight starts are left here. */
  private int findNearArrayEnd(byte[] bytes, int at, int last) {
    long marks = Bytes.matches(Bytes.paddedWord(bytes, at + rareAt) | caseBits, rare);
    return confirm(bytes, at, marks, last);
  }

  private int confirm(byte[] bytes, int at, long candidates, int last) {
    for (long marks = candidates; marks != 0; marks &= marks - 1) {
      int start = at + Bytes.firstMarked(marks);
      if (start <= last && isAt(bytes, start)) {
        return start;
      }
    }
    return -1;
  }

  private boolean isAt(byte[] bytes, int start) {
    return ((Bytes.paddedWord(bytes, start) | caseBits) & headMask) == head
        && (text.length <= Long.BYTES
            || caseBits != 0
            || Bytes.same(bytes, start, text, 0, text.length));
  }
}
