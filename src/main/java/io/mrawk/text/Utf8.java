package io.mrawk.text;

import io.mrawk.jvm.Words;

/** Characters in UTF-8 bytes. A byte that starts no valid sequence is one character. */
public final class Utf8 {
  private Utf8() {}

  /** The number of bytes in the character at {@code at}, which lies before {@code to}. */
  public static int width(byte[] bytes, int at, int to) {
    return bytes[at] >= 0 ? 1 : sequenceWidth(bytes, at, to);
  }

  private static int sequenceWidth(byte[] bytes, int at, int to) {
    int lead = bytes[at] & 0xFF;
    int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || width > to - at || !maySucceed(lead, bytes[at + 1] & 0xFF)) {
      return 1;
    }
    for (int i = 2; i < width; i++) {
      if (!isContinuation(bytes[at + i])) {
        return 1;
      }
    }
    return width;
  }

  /** The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
  private static boolean maySucceed(int lead, int second) {
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    return second >= lowest && second <= highest;
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  /** The code point of a character of the given {@link #width}; a stray byte's own value. */
  public static int decode(byte[] bytes, int at, int width) {
    if (width == 1) {
      return bytes[at] & 0xFF;
    }
    int codePoint = bytes[at] & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
    }
    return codePoint;
  }

  public static void append(ByteBuilder out, int codePoint) {
    if (codePoint < 0x80) {
      out.append(codePoint);
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out.append(0xFF80 >> following | codePoint >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      out.append(0x80 | (codePoint >> shift & 0x3F));
    }
  }

  /** The number of characters in the range. */
  public static int count(byte[] bytes, int from, int to) {
    if (Bytes.isAscii(bytes, from, to)) {
      return to - from;
    }
    int count = to - from;
    long expected = 0;
    long wrong = 0;
    // No word waits for the one before, and no branch depends on the text.
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.padded(bytes, at) & Bytes.lowMask(Math.min(to - at, Long.BYTES));
      long leads = leads(word);
      long longLeads = leads & (word << 2);
      long continuations = (word & Bytes.HIGH_BITS) ^ leads;
      wrong |= unfit(word, Words.padded(bytes, at + 1), leads, longLeads);
      wrong |= continuations ^ (expected | leads << Byte.SIZE | longLeads << (2 * Byte.SIZE));
      expected = leads >>> (Long.SIZE - Byte.SIZE) | longLeads >>> (Long.SIZE - 2 * Byte.SIZE);
      count -= countMarked(continuations);
    }
    return (wrong | expected) == 0 ? count : countOneByOne(bytes, from, to);
  }

  private static int countOneByOne(byte[] bytes, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at += width(bytes, at, to)) {
      count++;
    }
    return count;
  }

  /** Marks each byte that should start a character of several bytes. */
  private static long leads(long word) {
    return word & (word << 1) & Bytes.HIGH_BITS;
  }

  /**
   * Marks the leads that start no valid character, and those of four bytes, which are rare.
   *
   * @param next the bytes that follow each of the word's
   */
  private static long unfit(long word, long next, long leads, long longLeads) {
    // Adding to seven bits carries into the eighth unless they are zero, as they are for C0 and C1,
    // for E0 before a byte under A0, and for ED before any other.
    long fitsTwo = (word & (0x1E * Bytes.LOW_BITS)) + ~Bytes.HIGH_BITS;
    long unfitLow = ((next >>> 5) & Bytes.LOW_BITS) * 0x0D;
    long fitsThree =
        (((word & (0x0F * Bytes.LOW_BITS)) ^ unfitLow) + ~Bytes.HIGH_BITS) & ~(word << 3);
    return (leads & ~longLeads & ~fitsTwo) | (longLeads & ~fitsThree);
  }

  /**
   * Marks the first byte of each character in a word that starts with one. The last may be cut
   * short, and is not checked. It gives 0 if another is {@link #unfit} or misplaced.
   */
  private static long starts(long word) {
    long leads = leads(word);
    long longLeads = leads & (word << 2);
    long continuations = (word & Bytes.HIGH_BITS) ^ leads;
    long misplaced = continuations ^ (leads << Byte.SIZE | longLeads << (2 * Byte.SIZE));
    return (unfit(word, word >>> Byte.SIZE, leads, longLeads) | misplaced) == 0
        ? Bytes.HIGH_BITS ^ continuations
        : 0;
  }

  /** On ARM this is quicker than counting bits, which takes a vector register. */
  private static int countMarked(long marks) {
    return (int) (((marks >>> 7) * Bytes.LOW_BITS) >>> (Long.SIZE - Byte.SIZE));
  }

  private static int lastMarked(long marks) {
    return (Long.SIZE - 1 - Long.numberOfLeadingZeros(marks)) >>> 3;
  }

  /** The index that lies {@code characters} after {@code from}, or {@code to} if that is nearer. */
  public static int advance(byte[] bytes, int from, int to, int characters) {
    int at = from;
    int left = characters;
    for (long starts;
        left >= Long.BYTES
            && to - at >= Long.BYTES
            && (starts = starts(Words.get(bytes, at))) != 0; ) {
      left -= countMarked(starts) - 1;
      at += lastMarked(starts);
    }
    for (; left > 0 && at < to; left--) {
      at += width(bytes, at, to);
    }
    return at;
  }

  /** The start of the character that ends at {@code at}, in text that starts at {@code from}. */
  public static int previous(byte[] bytes, int from, int at) {
    int lead = at - 1;
    while (lead > from && at - lead < 4 && isContinuation(bytes[lead])) {
      lead--;
    }
    return width(bytes, lead, at) == at - lead ? lead : at - 1;
  }

  /** The length of a byte order mark at the start of the range: 3 or 0. */
  public static int byteOrderMark(byte[] bytes, int from, int to) {
    return to - from >= 3 && Bytes.partialWord(bytes, from, 3) == 0xBFBBEF ? 3 : 0;
  }
}
