package io.mrawk.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits one printf format into pieces. What is not a known conversion stays as literal text. */
final class FormatParser {
  private static final String LETTERS = "diouxXeEfFgGaAcs";

  /** In the order of the flag constants. The quote asks for grouping, which C locales lack. */
  private static final String FLAGS = "-+ #0'";

  /** C's sizes mean nothing here, and each may appear once. */
  private static final String SIZES = "hjlLtz";

  private static final String MIXED =
      "a format must give a position such as '1$' to all of its arguments or to none";

  private static final int BYTES_PER_PIECE = 128;

  private final Str format;
  private final List<PrintfFormat.Piece> pieces = new ArrayList<>();
  private final ByteBuilder literal = new ByteBuilder();
  private int at;
  private int nextArgument;
  private int argumentCount;
  private boolean positional;
  private @Nullable String fault;

  // The conversion being read.
  private int flags;
  private int sizes;
  private int width;
  private int precision;
  private int argument;
  private int widthArgument;
  private int precisionArgument;

  FormatParser(Str format) {
    this.format = format;
  }

  PrintfFormat parse() {
    // One claim covers all the pieces, since a count of the run's memory cannot see them yet.
    long conversions = 0;
    for (int i = 0; i < format.length(); i++) {
      conversions += format.at(i) == '%' ? 1 : 0;
    }
    MemoryLimit.claim(BYTES_PER_PIECE * conversions + format.length());
    while (at < format.length()) {
      if (format.peek(at) == '%') {
        conversion();
      } else {
        literal.append(format.at(at++));
      }
    }
    if (literal.length() > 0) {
      pieces.add(new PrintfFormat.Piece(literal.take(0), null, -1, -1, -1));
    }
    return new PrintfFormat(List.copyOf(pieces), argumentCount, fault);
  }

  private void conversion() {
    int start = at++;
    flags = 0;
    sizes = 0;
    width = 0;
    precision = -1;
    argument = -1;
    widthArgument = -1;
    precisionArgument = -1;
    flagsAndWidth();
    if (accept('.')) {
      precision();
    }
    int letter = format.peek(at);
    at = Math.min(at + 1, format.length());
    if (LETTERS.indexOf(letter) >= 0) {
      finish((char) letter);
    } else if (letter == '%') {
      literal.append('%');
    } else if (letter == '$') {
      fail("a position such as '1$' must come before the '.' in a format");
    } else {
      literal.append(format.slice(start, at));
    }
  }

  private void flagsAndWidth() {
    while (true) {
      skipSizes();
      int flag = FLAGS.indexOf(format.peek(at));
      if (flag >= 0) {
        flags |= 1 << flag;
        at++;
      } else if (atDigit()) {
        width = number();
        widthArgument = -1;
      } else if (accept('$')) {
        argument = position(width);
        positional = true;
        width = 0;
      } else if (accept('*')) {
        widthArgument = star();
      } else {
        return;
      }
    }
  }

  private void precision() {
    skipSizes();
    if (accept('*')) {
      precisionArgument = star();
    } else if (accept('-')) {
      number();
    } else {
      precision = number();
    }
    skipSizes();
  }

  private void finish(char letter) {
    if (argument < 0) {
      argument = plainArgument();
    } else if (nextArgument > 0) {
      fail(MIXED);
    }
    Conversion conversion =
        new Conversion(letter, flags, 0, -1).withWidth(width).withPrecision(precision);
    pieces.add(
        new PrintfFormat.Piece(
            literal.take(0), conversion, argument, widthArgument, precisionArgument));
  }

  private int star() {
    if (!atDigit()) {
      return plainArgument();
    }
    int number = number();
    if (!accept('$')) {
      fail("a number after '*' in a format is a position and must end with '$'");
    }
    return position(number);
  }

  private int position(int number) {
    if (number == 0) {
      fail("a position before '$' in a format must be 1 or more");
    }
    argumentCount = Math.max(argumentCount, number);
    return Math.max(number - 1, 0);
  }

  private int plainArgument() {
    if (positional) {
      fail(MIXED);
    }
    return position(++nextArgument);
  }

  private void skipSizes() {
    for (int size = SIZES.indexOf(format.peek(at));
        size >= 0 && (sizes & 1 << size) == 0;
        size = SIZES.indexOf(format.peek(at))) {
      sizes |= 1 << size;
      at++;
    }
  }

  private int number() {
    int value = 0;
    while (atDigit()) {
      value = Math.min(value * 10 + format.at(at++) - '0', Conversion.MAX_SIZE + 1);
    }
    return value;
  }

  private boolean atDigit() {
    return format.peek(at) >= '0' && format.peek(at) <= '9';
  }

  private boolean accept(char wanted) {
    boolean found = format.peek(at) == wanted;
    if (found) {
      at++;
    }
    return found;
  }

  private void fail(String reason) {
    if (fault == null) {
      fault = reason;
    }
  }
}
