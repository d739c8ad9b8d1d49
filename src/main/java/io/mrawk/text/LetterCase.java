package io.mrawk.text;

import io.mrawk.jvm.Words;

/** Changes the case of letters, one character for one. Invalid bytes stay as they are. */
public final class LetterCase {
  private static final int LETTER_COUNT = 26;
  private static final int FIRST_COMPARED = 64;
  private static final int STEP = 2 * Long.BYTES;

  /**
   * What each character of up to two bytes becomes, or 0 until it has been asked for. The JDK takes
   * longer over a Greek or Cyrillic letter than all the rest of the work does.
   */
  private static final char[] LOWER = new char[0x800];

  private static final char[] UPPER = new char[LOWER.length];

  private LetterCase() {}

  public static Str lower(Str text, boolean utf8) {
    ByteBuilder out = new ByteBuilder(text.length());
    out.append(text);
    convert(out, 0, false, utf8);
    return new Str(out.array(), 0, out.length());
  }

  /** Compares as if both were lowered, and reads neither much past their first difference. */
  public static int compareInLowerCase(Str left, Str right, boolean utf8) {
    for (long length = FIRST_COMPARED; ; length *= 4) {
      Str leftStart = start(left, length, utf8);
      Str rightStart = start(right, length, utf8);
      Str lowLeft = lower(leftStart, utf8);
      Str lowRight = lower(rightStart, utf8);
      // A start that is not the whole string says nothing of what follows it.
      int known =
          Math.min(
              leftStart.length() == left.length() ? Integer.MAX_VALUE : lowLeft.length(),
              rightStart.length() == right.length() ? Integer.MAX_VALUE : lowRight.length());
      int order = start(lowLeft, known, false).compareTo(start(lowRight, known, false));
      if (order != 0 || known == Integer.MAX_VALUE) {
        return order;
      }
    }
  }

  /** The first so many characters. */
  private static Str start(Str text, long length, boolean utf8) {
    if (length >= text.length()) {
      return text;
    }
    int end =
        utf8
            ? Utf8.advance(text.bytes, text.start, text.end, (int) length)
            : text.start + (int) length;
    return new Str(text.bytes, text.start, end);
  }

  /** Converts what {@code out} holds from {@code mark} on, in place while it is ASCII. */
  public static void convert(ByteBuilder out, int mark, boolean upper, boolean utf8) {
    byte[] bytes = out.array();
    int end = out.length();
    char first = upper ? 'a' : 'A';
    // One step covers most words of prose, so they never enter the loop.
    long seen = convertStep(bytes, mark, end, first);
    for (int at = mark + STEP; at < end; at += STEP) {
      seen |= convertStep(bytes, at, end, first);
    }
    if (utf8 && (seen & Bytes.HIGH_BITS) != 0) {
      int changed = firstToChange(bytes, mark, end, upper);
      if (changed < end) {
        convertCharacters(out.take(changed), upper, out);
      }
    }
  }

  /** Where the first wide character lies that changes. Most words are in small letters already. */
  private static int firstToChange(byte[] bytes, int from, int end, boolean upper) {
    int at = from;
    for (int width; at < end; at += width) {
      width = Utf8.width(bytes, at, end);
      int code = Utf8.decode(bytes, at, width);
      if (width > 1 && converted(code, upper) != code) {
        break;
      }
    }
    return at;
  }

  private static int converted(int code, boolean upper) {
    char[] known = upper ? UPPER : LOWER;
    if (code < known.length && known[code] != 0) {
      return known[code];
    }
    int other = upper ? Character.toUpperCase(code) : Character.toLowerCase(code);
    if (code < known.length) {
      known[code] = (char) other;
    }
    return other;
  }

  /** Returns the bits that are set in any of its bytes before the end. */
  private static long convertStep(byte[] bytes, int at, int end, char first) {
    long low = Words.get(bytes, at);
    long high = Words.get(bytes, at + Long.BYTES);
    Words.put(bytes, at, low ^ letters(low, first) >>> 2);
    Words.put(bytes, at + Long.BYTES, high ^ letters(high, first) >>> 2);
    int count = Math.min(end - at, STEP);
    return (low & Bytes.lowMask(count)) | (high & Bytes.highMask(count));
  }

  /** Sets the high bit of each byte in the alphabet that starts with {@code first}. */
  private static long letters(long word, char first) {
    long low = word & ~Bytes.HIGH_BITS;
    long fromFirst = low + Bytes.repeat(0x80 - first);
    long pastLast = low + Bytes.repeat(0x80 - first - LETTER_COUNT);
    return fromFirst & ~pastLast & ~word & Bytes.HIGH_BITS;
  }

  private static void convertCharacters(Str text, boolean upper, ByteBuilder out) {
    int at = text.start;
    while (at < text.end) {
      int width = Utf8.width(text.bytes, at, text.end);
      int code = Utf8.decode(text.bytes, at, width);
      if (width == 1 && code >= 0x80) {
        out.append(code);
      } else {
        Utf8.append(out, converted(code, upper));
      }
      at += width;
    }
  }
}
