package io.mrawk.regex;

/** A test of a position that looks at what kind of thing lies on each side of it. */
enum Assertion {
  TEXT_START,
  TEXT_END,
  WORD_START,
  WORD_END,
  WORD_BOUNDARY,
  NOT_WORD_BOUNDARY;

  // The kinds of neighbour.
  static final int OTHER = 0;
  static final int WORD = 1;
  static final int EDGE = 2;

  static int neighbour(int code, boolean utf8) {
    if (code == Codes.NONE) {
      return EDGE;
    }
    boolean word = code == '_' || ((utf8 || code < 0x80) && NamedClass.ALNUM.contains(code));
    return word ? WORD : OTHER;
  }

  boolean looksAtWords() {
    return this != TEXT_START && this != TEXT_END;
  }

  boolean holds(int before, int after) {
    return switch (this) {
      case TEXT_START -> before == EDGE;
      case TEXT_END -> after == EDGE;
      case WORD_START -> before != WORD && after == WORD;
      case WORD_END -> before == WORD && after != WORD;
      case WORD_BOUNDARY -> (before == WORD) != (after == WORD);
      case NOT_WORD_BOUNDARY -> (before == WORD) == (after == WORD);
    };
  }
}
