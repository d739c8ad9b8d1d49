package io.mrawk.regex;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The classes written as {@code [:alpha:]}, drawn as the GNU C library's UTF-8 locales do. */
public enum NamedClass {
  ALNUM,
  ALPHA,
  BLANK,
  CNTRL,
  DIGIT,
  GRAPH,
  LOWER,
  PRINT,
  PUNCT,
  SPACE,
  UPPER,
  XDIGIT;

  private static final int LINE_SEPARATOR = 0x2028;
  private static final int PARAGRAPH_SEPARATOR = 0x2029;

  public static @Nullable NamedClass of(String name) {
    for (NamedClass candidate : values()) {
      if (candidate.name().toLowerCase(Locale.ROOT).equals(name)) {
        return candidate;
      }
    }
    return null;
  }

  boolean isAsciiOnly() {
    return this == DIGIT || this == XDIGIT;
  }

  public boolean contains(int code) {
    if (code >= Codes.FIRST_STRAY) {
      return false;
    }
    return switch (this) {
      case ALNUM -> Character.isAlphabetic(code) || Character.isDigit(code);
      case ALPHA -> ALNUM.contains(code) && !DIGIT.contains(code);
      case BLANK -> code == '\t' || (isSpace(code) && !isControl(code));
      case CNTRL -> isControl(code);
      case DIGIT -> code >= '0' && code <= '9';
      case GRAPH -> PRINT.contains(code) && !isSpace(code);
      case LOWER -> Character.isLowerCase(code);
      case PRINT -> Character.isDefined(code) && !isControl(code);
      case PUNCT -> GRAPH.contains(code) && !ALNUM.contains(code);
      case SPACE -> isSpace(code);
      case UPPER -> Character.isUpperCase(code);
      case XDIGIT -> code < 0x80 && Character.digit(code, 16) >= 0;
    };
  }

  private static boolean isSpace(int code) {
    return code < ' ' ? code >= '\t' && code <= '\r' : Character.isWhitespace(code);
  }

  private static boolean isControl(int code) {
    return Character.isISOControl(code) || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR;
  }
}
