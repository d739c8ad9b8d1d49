package io.mrawk.text;

/** Changes the case of letters, one character for one. Invalid bytes stay as they are. */
public final class LetterCase {
  private static final int LETTER_COUNT = 26;

  private LetterCase() {}

  /** The text in lower case; the argument itself if nothing changes. */
  public static Str lower(Str text, boolean utf8) {
    return convert(text, 'A', utf8);
  }

  /** The text in upper case; the argument itself if nothing changes. */
  public static Str upper(Str text, boolean utf8) {
    return convert(text, 'a', utf8);
  }

  /** Flips the case of the alphabet that starts with {@code first}. */
  private static Str convert(Str text, char first, boolean utf8) {
    long changes = 0;
    long seen = 0;
    for (int at = text.start; at < text.end; at += Long.BYTES) {
      int excess = Math.max(at + Long.BYTES - text.end, 0);
      long word = Bytes.paddedWord(text.bytes, at) << (excess << 3);
      changes |= letters(word, first);
      seen |= word;
    }
    if (utf8 && (seen & Bytes.HIGH_BITS) != 0) {
      return convertCharacters(text, first == 'a');
    }
    return changes == 0 ? text : flipAscii(text, first);
  }

  private static Str flipAscii(Str text, char first) {
    int length = text.length();
    byte[] flipped = new byte[(length + Long.BYTES - 1) & -Long.BYTES];
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = Bytes.paddedWord(text.bytes, text.start + at);
      Bytes.putWord(flipped, at, word ^ letters(word, first) >>> 2);
    }
    return new Str(flipped, 0, length);
  }

  /** Sets the high bit of each byte in the alphabet that starts with {@code first}. */
  private static long letters(long word, char first) {
    long low = word & ~Bytes.HIGH_BITS;
    long fromFirst = low + Bytes.repeat(0x80 - first);
    long pastLast = low + Bytes.repeat(0x80 - first - LETTER_COUNT);
    return fromFirst & ~pastLast & ~word & Bytes.HIGH_BITS;
  }

  private static Str convertCharacters(Str text, boolean upper) {
    ByteBuilder out = new ByteBuilder(text.length());
    int at = text.start;
    while (at < text.end) {
      int width = Utf8.width(text.bytes, at, text.end);
      int code = Utf8.decode(text.bytes, at, width);
      if (width == 1 && code >= 0x80) {
        out.append(code);
      } else {
        Utf8.append(out, upper ? Character.toUpperCase(code) : Character.toLowerCase(code));
      }
      at += width;
    }
    Str converted = new Str(out.array(), 0, out.length());
    return converted.equals(text) ? text : converted;
  }
}
