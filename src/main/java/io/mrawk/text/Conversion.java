package io.mrawk.text;

/**
 * One printf conversion, such as {@code %-8.2f}. It is a record so that the JIT trusts its fields
 * and drops the unused paths where the evaluator holds one as a constant.
 *
 * @param letter the conversion's last character
 * @param flags the sum of the flag constants
 * @param width the least number of characters to write
 * @param precision the number after the point, or -1 if there is none
 */
public record Conversion(char letter, int flags, int width, int precision) {
  /** The largest width or precision. */
  public static final int MAX_SIZE = 100_000_000;

  static final int LEFT = 1;
  static final int PLUS = 2;
  static final int SPACE = 4;
  static final int ALTERNATE = 8;
  static final int ZERO = 16;

  private static final int DEFAULT_PRECISION = 6;

  public boolean takesText() {
    return letter == 's';
  }

  public boolean isCharacter() {
    return letter == 'c';
  }

  /** Whether this copies its text unchanged, as a bare {@code %s} does. */
  public boolean isPlainText() {
    return letter == 's' && width == 0 && precision < 0;
  }

  /** Fills in a {@code *} width. A negative one justifies to the left. */
  public Conversion withWidth(double value) {
    int size = checkedSize(Math.abs(value), "width");
    return new Conversion(letter, value <= -1 ? flags | LEFT : flags, size, precision);
  }

  /** Fills in a {@code *} precision. A negative one counts as none. */
  public Conversion withPrecision(double value) {
    return new Conversion(letter, flags, width, value <= -1 ? -1 : checkedSize(value, "precision"));
  }

  private static int checkedSize(double value, String name) {
    if (value > MAX_SIZE) {
      throw new LimitException("a printf " + name + " is larger than the limit of 100,000,000");
    }
    return (int) value;
  }

  /** Writes text for {@code %s}, or its first character for {@code %c}. */
  public void appendText(ByteBuilder out, Str text, boolean utf8) {
    if (letter == 'c' && text.isEmpty()) {
      appendCharacter(out, 0, utf8);
      return;
    }
    int most = letter == 'c' ? 1 : precision;
    int end = text.end;
    if (most >= 0 && most < text.length()) {
      end = utf8 ? Utf8.advance(text.bytes, text.start, end, most) : text.start + most;
    }
    int mark = out.length();
    out.append(text.bytes, text.start, end);
    if (width > 0) {
      justify(out, mark, utf8 ? Utf8.count(text.bytes, text.start, end) : end - text.start);
    }
  }

  /** Writes a number for any conversion but {@code %s}; as {@code %g} if too big to be unsigned. */
  public void appendNumber(ByteBuilder out, double value, boolean utf8) {
    if (letter == 'c') {
      appendCharacter(out, (long) value, utf8);
      return;
    }
    int mark = out.length();
    if (!Double.isFinite(value)) {
      Floats.appendNonFinite(out, value, true);
    } else if (letter == 'd' || letter == 'i') {
      appendSigned(out, value);
    } else if ((letter | 0x20) <= 'g') {
      appendFloat(out, value, (char) (letter | 0x20));
    } else if (value >= -0x1p63 && value < 0x1p64) {
      appendUnsigned(out, value);
    } else {
      appendFloat(out, value, 'g');
      return;
    }
    if (letter <= 'Z') {
      capitalize(out, mark);
    }
  }

  /** As {@link #appendNumber(ByteBuilder, double, boolean)}, by a language's rules. */
  public void appendNumber(ByteBuilder out, double value, boolean utf8, Language language) {
    if (language == Language.MAWK) {
      appendAsMawk(out, value);
    } else {
      appendNumber(out, value, utf8);
    }
  }

  /**
   * mawk hands C's printf a double or an integer. Its clamping to 32 bits gives wrong totals, and
   * is left out.
   */
  private void appendAsMawk(ByteBuilder out, double value) {
    int mark = out.length();
    if (letter == 'd' || letter == 'i' || letter == 'c') {
      boolean isExact = letter != 'c' && Math.abs(value) < 0x1p63;
      double integer =
          isExact
              ? (double) (long) value
              : value > -Integer.MAX_VALUE ? (int) value : -Integer.MAX_VALUE;
      if (integer == 0 && precision == 0 && letter != 'c') {
        appendSign(out, false);
        justify(out, mark, out.length() - mark);
      } else {
        appendNumber(out, integer, false);
      }
    } else if ((letter | 0x20) > 'g') {
      appendUnsignedAsC(out, value >= 0x1p63 ? 0xFFFF_FFFFL : Math.max((long) value, 0));
    } else if (Double.isFinite(value)) {
      appendNumber(out, value, false);
    } else {
      appendSign(out, Double.doubleToRawLongBits(value) < 0);
      Floats.appendNonFinite(out, Math.abs(value), false);
      justify(out, mark, out.length() - mark);
      if (letter <= 'Z') {
        capitalize(out, mark);
      }
    }
  }

  /** C lets a precision supply the zero that marks an octal number, and gives 0 no 0x. */
  private void appendUnsignedAsC(ByteBuilder out, long value) {
    boolean unmarked =
        has(ALTERNATE)
            && (letter == 'o' ? precision > Long.toOctalString(value).length() : value == 0);
    Conversion plain =
        unmarked ? new Conversion(letter, flags & ~ALTERNATE, width, precision) : this;
    plain.appendNumber(out, (double) value, false);
  }

  private void appendCharacter(ByteBuilder out, long code, boolean utf8) {
    int mark = out.length();
    boolean surrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
    if (utf8 && code >= 0 && code <= Character.MAX_CODE_POINT && !surrogate) {
      Utf8.append(out, (int) code);
    } else {
      out.append((int) code);
    }
    justify(out, mark, 1);
  }

  private void appendSigned(ByteBuilder out, double value) {
    int mark = out.length();
    double magnitude = Math.abs(value);
    if (precision == 0 && magnitude < 1) {
      justify(out, mark, 0);
      return;
    }
    appendSign(out, value <= -1);
    int digits = out.length();
    if (magnitude < 0x1p63) {
      Digits.append(out, (long) magnitude);
    } else {
      Floats.appendFixed(out, magnitude, 0, false);
    }
    if (precision > 0) {
      out.insert(digits, '0', precision - (out.length() - digits));
    }
    fill(out, mark, digits, precision < 0);
  }

  /** Negative values wrap at 64 bits. */
  private void appendUnsigned(ByteBuilder out, double value) {
    int mark = out.length();
    boolean prefixed = has(ALTERNATE) && value != 0;
    if (prefixed && letter != 'u') {
      out.appendAscii(letter == 'o' ? "0" : "0x");
    }
    int digits = out.length();
    if (precision != 0 || value != 0 || has(ALTERNATE)) {
      appendBits(out, value < 0x1p63 ? (long) value : (long) (value - 0x1p64));
    }
    out.insert(digits, '0', precision - (out.length() - digits));
    fill(out, mark, digits, precision < 0);
  }

  private void appendBits(ByteBuilder out, long bits) {
    if (letter == 'u') {
      Digits.appendUnsigned(out, bits);
      return;
    }
    int step = letter == 'o' ? 3 : 4;
    int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(bits | 1);
    for (int shift = highestBit / step * step; shift >= 0; shift -= step) {
      out.append("0123456789abcdef".charAt((int) (bits >>> shift) & ((1 << step) - 1)));
    }
  }

  private void appendFloat(ByteBuilder out, double value, char style) {
    int mark = out.length();
    appendSign(out, Double.doubleToRawLongBits(value) < 0);
    if (style == 'a') {
      out.appendAscii("0x");
    }
    int digits = out.length();
    double magnitude = Math.abs(value);
    int places = precision < 0 ? DEFAULT_PRECISION : precision;
    boolean point = has(ALTERNATE);
    switch (style) {
      case 'f' -> Floats.appendFixed(out, magnitude, places, point);
      case 'e' -> Floats.appendScientific(out, magnitude, places, point);
      case 'g' -> Floats.appendGeneral(out, magnitude, Math.max(places, 1), point);
      default -> Floats.appendHexadecimal(out, magnitude, precision, point);
    }
    fill(out, mark, digits, true);
  }

  private void appendSign(ByteBuilder out, boolean negative) {
    if (negative) {
      out.append('-');
    } else if (has(PLUS | SPACE)) {
      out.append(has(PLUS) ? '+' : ' ');
    }
  }

  /** Widens a number that starts at {@code mark} and has its first digit at {@code digits}. */
  private void fill(ByteBuilder out, int mark, int digits, boolean zerosAllowed) {
    if (width == 0) {
      return;
    }
    if (zerosAllowed && (flags & (ZERO | LEFT)) == ZERO) {
      out.insert(digits, '0', width - (out.length() - mark));
    } else {
      justify(out, mark, out.length() - mark);
    }
  }

  private void justify(ByteBuilder out, int mark, int characters) {
    out.insert(has(LEFT) ? out.length() : mark, ' ', width - characters);
  }

  private boolean has(int anyOfFlags) {
    return (flags & anyOfFlags) != 0;
  }

  private static void capitalize(ByteBuilder out, int mark) {
    byte[] bytes = out.array();
    for (int at = mark; at < out.length(); at++) {
      bytes[at] = (byte) Character.toUpperCase(bytes[at]);
    }
  }
}
