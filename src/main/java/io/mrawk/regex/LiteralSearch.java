package io.mrawk.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.List;

/**
 * Searches for up to three strings in one pass. It looks for two bytes of each, at the same two
 * offsets so that they share their loads, at eight positions at once.
 */
final class LiteralSearch {
  static final int MOST = 3;

  /** Rare bytes are sought only this near a string's start. */
  private static final int LAST_OFFSET = 15;

  private final Str[] texts;

  /** Set in every byte before comparing. Ignoring case this way lets a few false hits through. */
  private final long caseBits;

  /** The bits that the quick search compares. With no high bit, a test for zero is cheaper. */
  private final long compared;

  private final int rareAt;
  private final int otherAt;

  /** The two bytes of each string, repeated across a word. The last string fills unused places. */
  private final long[] wanted = new long[2 * MOST];

  /** Each char of a string stands for a byte. */
  LiteralSearch(List<String> strings, boolean ignoreCase) {
    texts = new Str[strings.size()];
    caseBits = ignoreCase ? Bytes.repeat('a' - 'A') : 0;
    compared = ~(Bytes.HIGH_BITS | caseBits);
    rareAt = rarest(strings, -1);
    otherAt = rarest(strings, rareAt);
    for (int i = 0; i < MOST; i++) {
      int string = Math.min(i, texts.length - 1);
      texts[string] = new Str(strings.get(string).getBytes(ISO_8859_1)).copy();
      wanted[2 * i] = Bytes.repeat(texts[string].at(rareAt)) & compared;
      wanted[2 * i + 1] = Bytes.repeat(texts[string].at(otherAt)) & compared;
    }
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

  /** The offset at which the strings' bytes are rarest; 0 if they have no other than this one. */
  private static int rarest(List<String> strings, int excluded) {
    int best = 0;
    double lowest = Double.MAX_VALUE;
    for (int offset = 0; offset <= LAST_OFFSET; offset++) {
      double sum = offset == excluded ? Double.POSITIVE_INFINITY : 0;
      for (String string : strings) {
        sum +=
            offset < string.length() ? frequency(string.charAt(offset)) : Double.POSITIVE_INFINITY;
      }
      best = sum < lowest ? offset : best;
      lowest = Math.min(sum, lowest);
    }
    return best;
  }

  /**
   * The first start from {@code from} to {@code last} of a string that ends by {@code to}, or -1.
   */
  int find(byte[] bytes, int from, int last, int to) {
    int lastWord = Math.min(last, bytes.length - Long.BYTES - Math.max(rareAt, otherAt));
    for (int at = from; at <= last; at += Long.BYTES) {
      at = texts.length == 1 ? skipOne(bytes, at, lastWord) : skipSeveral(bytes, at, lastWord);
      long marks =
          at > last
              ? 0
              : marks(Words.padded(bytes, at + rareAt), Words.padded(bytes, at + otherAt));
      for (; marks != 0; marks &= marks - 1) {
        int start = at + Bytes.firstMarked(marks);
        if (start <= last && anyIsAt(bytes, start, to)) {
          return start;
        }
      }
    }
    return -1;
  }

  /** These two loops make no calls, so the JIT keeps all that they need in registers. */
  private int skipOne(byte[] bytes, int from, int lastWord) {
    long rare = wanted[0];
    long other = wanted[1];
    int at = from;
    while (at <= lastWord
        && (Bytes.decrement(
                    ((Words.get(bytes, at + rareAt) & compared) ^ rare)
                        | ((Words.get(bytes, at + otherAt) & compared) ^ other))
                & Bytes.HIGH_BITS)
            == 0) {
      at += Long.BYTES;
    }
    return at;
  }

  private int skipSeveral(byte[] bytes, int from, int lastWord) {
    int at = from;
    while (at <= lastWord
        && marks(Words.get(bytes, at + rareAt), Words.get(bytes, at + otherAt)) == 0) {
      at += Long.BYTES;
    }
    return at;
  }

  private long marks(long rareWord, long otherWord) {
    long rare = rareWord & compared;
    long other = otherWord & compared;
    return (Bytes.decrement((rare ^ wanted[0]) | (other ^ wanted[1]))
            | Bytes.decrement((rare ^ wanted[2]) | (other ^ wanted[3]))
            | Bytes.decrement((rare ^ wanted[4]) | (other ^ wanted[5])))
        & Bytes.HIGH_BITS;
  }

  private boolean anyIsAt(byte[] bytes, int start, int to) {
    long head = Words.padded(bytes, start) | caseBits;
    for (Str text : texts) {
      int length = text.length();
      if (((head ^ (Words.get(text.bytes, 0) | caseBits))
                  & Bytes.lowMask(Math.min(length, Long.BYTES)))
              == 0
          && length <= to - start
          && (length <= Long.BYTES
              || caseBits != 0
              || Bytes.same(bytes, start, text.bytes, 0, length))) {
        return true;
      }
    }
    return false;
  }
}
