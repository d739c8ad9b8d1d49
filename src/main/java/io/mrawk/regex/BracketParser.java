package io.mrawk.regex;

/** Parses one bracket expression, in which awk also lets a backslash quote a character. */
final class BracketParser {
  private final PatternText text;
  private final int opening;
  private final CharSet set;

  /** The cursor is just past the opening bracket. */
  BracketParser(PatternText text, int flags) {
    this.text = text;
    opening = text.at - 1;
    set = new CharSet(flags);
  }

  CharSet parse() {
    boolean negated = text.accept('^');
    do {
      item();
    } while (!text.accept(']'));
    return negated ? set.negate() : set;
  }

  private void item() {
    int start = text.at;
    if (atOpening(':')) {
      set.add(namedClass());
    } else {
      int first = character();
      set.add(first, atRangeDash() ? rangeEnd(start, first) : first);
    }
    if (atRangeDash()) {
      throw text.fault(
          text.at,
          "'-' cannot follow '" + text.since(start) + "' in brackets; put it last to match a '-'");
    }
  }

  private int rangeEnd(int start, int first) {
    text.next();
    if (atOpening(':')) {
      throw text.fault(start, "a range cannot end with a character class");
    }
    int last = character();
    if (Math.max(first, last) >= Codes.FIRST_STRAY) {
      throw text.fault(
          start,
          "the range '"
              + text.since(start)
              + "' has a byte that is no UTF-8 character; use LC_ALL=C or -b to match bytes");
    }
    if (last < first) {
      throw text.fault(start, "the range '" + text.since(start) + "' runs backwards");
    }
    return last;
  }

  private NamedClass namedClass() {
    int start = text.at;
    NamedClass named = NamedClass.of(delimited(':'));
    if (named == null) {
      throw text.fault(start, "'" + text.since(start) + "' is not a character class");
    }
    return named;
  }

  private int character() {
    if (atOpening('.') || atOpening('=')) {
      return collatingElement();
    }
    if (atTripleDash()) {
      text.at += 2;
    }
    text.accept('\\');
    return next();
  }

  /** In these locales {@code [.x.]} and {@code [=x=]} are just x. */
  private int collatingElement() {
    int start = text.at;
    text.next();
    char mark = (char) text.next();
    int code = next();
    if (text.accept(mark) && text.accept(']')) {
      return code;
    }
    text.at = start;
    delimited(mark);
    throw text.fault(start, "'" + text.since(start) + "' must hold exactly one character");
  }

  private String delimited(char mark) {
    text.at += 2;
    int start = text.at;
    while (text.peek(0) != mark || text.peek(1) != ']') {
      next();
    }
    String inside = text.since(start);
    text.at += 2;
    return inside;
  }

  private boolean atOpening(char mark) {
    return text.peek(0) == '[' && text.peek(1) == mark;
  }

  private boolean atRangeDash() {
    boolean last = text.peek(1) == ']' || text.peek(1) == Codes.NONE;
    return text.peek(0) == '-' && !last && !atTripleDash();
  }

  /** Like gawk, this reads three dashes as one that makes no range. */
  private boolean atTripleDash() {
    return text.peek(0) == '-' && text.peek(1) == '-' && text.peek(2) == '-';
  }

  private int next() {
    if (text.atEnd()) {
      throw text.fault(opening, "'[' is never closed; write '\\[' to match a bracket");
    }
    return text.next();
  }
}
