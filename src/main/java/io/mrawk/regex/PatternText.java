package io.mrawk.regex;

import io.mrawk.text.Str;

/**
 * A cursor over a pattern's characters, with awk's escapes such as {@code \t} and {@code \303}
 * expanded. That comes before parsing, so escaped bytes can form a UTF-8 character, and as in gawk
 * {@code \52} is the operator {@code *}.
 */
final class PatternText {
  private static final String ESCAPE_LETTERS = "abfnrtv";
  private static final String ESCAPE_VALUES = "\007\b\f\n\r\t\013";
  private static final String OPERATORS = "()|*+?.^$\\[]{}";

  private final Str pattern;
  private final boolean utf8;
  private final boolean posix;
  private final byte[] bytes;

  /** Where each expanded byte came from in the pattern. */
  private final int[] origins;

  private int length;

  /** The cursor, among the expanded bytes. */
  int at;

  PatternText(Str pattern, int flags) {
    this.pattern = pattern;
    utf8 = (flags & Regex.UTF8) != 0;
    posix = (flags & Regex.POSIX) != 0;
    bytes = new byte[pattern.length()];
    origins = new int[pattern.length() + 1];
    int from = 0;
    while (from < pattern.length()) {
      if (pattern.at(from) == '\\' && from + 1 < pattern.length()) {
        from = expandEscape(from);
      } else {
        add(pattern.at(from), from++);
      }
    }
    origins[length] = pattern.length();
  }

  private int expandEscape(int backslash) {
    int letter = pattern.at(backslash + 1);
    if (letter >= '0' && letter <= '7') {
      return expandNumber(backslash, backslash + 1, 8, 3);
    }
    if (letter == 'x' && Character.digit(pattern.peek(backslash + 2), 16) >= 0) {
      return expandNumber(backslash, backslash + 2, 16, 2);
    }
    int known = ESCAPE_LETTERS.indexOf(letter);
    if (known >= 0) {
      add(ESCAPE_VALUES.charAt(known), backslash);
    } else {
      add('\\', backslash);
      add(letter, backslash + 1);
    }
    return backslash + 2;
  }

  private int expandNumber(int backslash, int first, int radix, int mostDigits) {
    int value = 0;
    int end = first;
    for (; end < first + mostDigits && Character.digit(pattern.peek(end), radix) >= 0; end++) {
      value = value * radix + Character.digit(pattern.peek(end), radix);
    }
    if (posix && OPERATORS.indexOf(value & 0xFF) >= 0) {
      add('\\', backslash);
    }
    add(value, backslash);
    return end;
  }

  private void add(int value, int origin) {
    origins[length] = origin;
    bytes[length++] = (byte) value;
  }

  boolean atEnd() {
    return at == length;
  }

  /** The byte that lies some way past the cursor, or {@link Codes#NONE}. */
  int peek(int ahead) {
    return at + ahead < length ? bytes[at + ahead] & 0xFF : Codes.NONE;
  }

  /** Takes one character; there must be one. */
  int next() {
    int code = Codes.at(bytes, at, length, utf8);
    at += Codes.width(code, utf8);
    return code;
  }

  boolean accept(char wanted) {
    boolean found = peek(0) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** What the author wrote from a position up to the cursor. */
  String since(int position) {
    return pattern.slice(origins[position], origins[at]).toString();
  }

  RegexException fault(int position, String message) {
    return new RegexException(message, origins[position]);
  }
}
