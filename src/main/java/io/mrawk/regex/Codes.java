package io.mrawk.regex;

import io.mrawk.text.Utf8;

/**
 * The numbers that stand for characters: a byte's value in byte mode, and otherwise a code point,
 * or a number past Unicode for a stray byte.
 */
final class Codes {
  /** Stands for the edge of the text. */
  static final int NONE = -1;

  static final int FIRST_STRAY = Character.MAX_CODE_POINT + 1;

  /** The most bytes in a character. */
  static final int LONGEST = 4;

  private Codes() {}

  /** Codes below this are one byte long. The rest are called wide. */
  static int firstWide(boolean utf8) {
    return utf8 ? 0x80 : 0x100;
  }

  static int at(byte[] bytes, int at, int to, boolean utf8) {
    if (!utf8 || bytes[at] >= 0) {
      return bytes[at] & 0xFF;
    }
    int width = Utf8.width(bytes, at, to);
    return Utf8.decode(bytes, at, width) + (width == 1 ? FIRST_STRAY : 0);
  }

  static int before(byte[] bytes, int from, int at, boolean utf8) {
    boolean single = !utf8 || bytes[at - 1] >= 0;
    return at(bytes, single ? at - 1 : Utf8.previous(bytes, from, at), at, utf8);
  }

  /** The number of bytes that a character takes. */
  static int width(int code, boolean utf8) {
    if (code < firstWide(utf8) || code >= FIRST_STRAY) {
      return 1;
    }
    return code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
}
