package io.mrawk.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.jvm.Words;

/** Reads numbers from text in place, as awk does, and writes integers. */
public final class Numbers {
  private static final long NOT_NUMERIC_BITS = 0x7FF8_0000_0000_0BADL;

  /** What {@link #parseWhole} gives for other text: a NaN that no arithmetic makes. */
  public static final double NOT_NUMERIC = Double.longBitsToDouble(NOT_NUMERIC_BITS);

  private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);

  /** Added to a byte, this sets the high bit of any value above 9. */
  private static final long PAST_NINE = 0x76 * Bytes.LOW_BITS;

  // These are as they stand in a word of digits, from each of whose bytes '0' has been taken.
  private static final int MINUS = '-' ^ '0';
  private static final int POINT = '.' ^ '0';

  private static final long INF = 'i' | 'n' << 8 | 'f' << 16;
  private static final long NAN = 'n' | 'a' << 8 | 'n' << 16;
  private static final int LONGEST_SAFE_DIGITS = 18;
  private static final long LARGEST_EXACT_INTEGER = 1L << 53;
  private static final int SATURATED_EXPONENT = 100_000;

  private Numbers() {}

  /** The value of the longest numeric prefix after any blanks, or 0 if there is none. */
  public static double parse(byte[] bytes, int from, int to, Language language) {
    double value = shortNumber(bytes, from, to);
    if (!Double.isNaN(value)) {
      return value;
    }
    return language == Language.MAWK
        ? MawkNumbers.parse(bytes, from, to)
        : scan(bytes, from, to, false);
  }

  /** The same by gawk's rules. */
  public static double parse(byte[] bytes, int from, int to) {
    return parse(bytes, from, to, Language.GAWK);
  }

  /** The value if the text is a number with only blanks around it, else {@link #NOT_NUMERIC}. */
  public static double parseWhole(byte[] bytes, int from, int to, Language language) {
    double value = shortNumber(bytes, from, to);
    if (!Double.isNaN(value)) {
      return value;
    }
    if (from == to || bytes[from] > '9') {
      return NOT_NUMERIC;
    }
    return language == Language.MAWK
        ? MawkNumbers.parseWhole(bytes, from, to)
        : scan(bytes, from, to, true);
  }

  /** The same by gawk's rules. */
  public static double parseWhole(byte[] bytes, int from, int to) {
    return parseWhole(bytes, from, to, Language.GAWK);
  }

  /** Whether {@link #parseWhole} found a number, which may itself be a NaN. */
  public static boolean isNumeric(double parsed) {
    return Double.doubleToRawLongBits(parsed) != NOT_NUMERIC_BITS;
  }

  /** As {@link #parse}, but a leading {@code 0x} means hexadecimal and a leading 0 octal. */
  public static double parseWithRadix(byte[] bytes, int from, int to) {
    if (to - from < 2 || bytes[from] != '0') {
      return parse(bytes, from, to);
    }
    if ((bytes[from + 1] | 0x20) == 'x') {
      return inRadix(bytes, from + 2, to, 16);
    }
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '7') {
      at++;
    }
    boolean decimal = at < to && "89.eE".indexOf(bytes[at]) >= 0;
    return decimal ? parse(bytes, from, to) : inRadix(bytes, from, to, 8);
  }

  public static void appendInteger(ByteBuilder out, long value) {
    if (value >= 0) {
      Digits.append(out, value);
    } else {
      out.append('-');
      Digits.appendUnsigned(out, -value);
    }
  }

  private static double inRadix(byte[] bytes, int from, int to, int radix) {
    double value = 0;
    for (int at = from; at < to && Character.digit(bytes[at], radix) >= 0; at++) {
      value = value * radix + Character.digit(bytes[at], radix);
    }
    return value;
  }

  /** How many of a word's first bytes are digits. */
  public static int leadingDigits(long word) {
    return Bytes.firstMarked(nonDigits(word ^ Digits.ZEROS));
  }

  /** The value of one to eight bytes if they are all digits, and otherwise -1. */
  public static long shortInteger(byte[] bytes, int from, int to) {
    long digits = (Words.padded(bytes, from) ^ Digits.ZEROS) << ((from - to) << 3);
    return nonDigits(digits) == 0 ? Digits.value(digits) : -1;
  }

  /** Marks each byte above 9; only the first mark is sure. */
  private static long nonDigits(long values) {
    return ((values + PAST_NINE) | values) & Bytes.HIGH_BITS;
  }

  /**
   * The value of up to eight bytes that are digits with at most one point, perhaps after a minus
   * sign; otherwise a NaN. The sign takes no branch, since in a column it is seldom predictable.
   */
  private static double shortNumber(byte[] bytes, int from, int to) {
    long word = Words.padded(bytes, from) ^ Digits.ZEROS;
    int minus = ((((int) word & 0xFF) ^ MINUS) - 1) >> (Integer.SIZE - 1);
    int spare = Long.BYTES - (to - from);
    if (((spare | (spare - minus)) & -Long.BYTES) != 0) {
      return Double.NaN;
    }
    // The sign becomes a leading zero.
    long digits = (word ^ (MINUS & minus)) << (spare << 3);
    long others = nonDigits(digits);
    double sign = minus | 1;
    if (others == 0) {
      return sign * (double) Digits.value(digits);
    }
    int shift = Long.numberOfTrailingZeros(others) - 7;
    if (others != 0x80L << shift || (digits >>> shift & 0xFF) != POINT || spare - minus == 7) {
      return Double.NaN;
    }
    long joined = (digits & ~(-1L << shift)) << Byte.SIZE | (digits & -256L << shift);
    return (double) Digits.value(joined) / (sign * Digits.powerOfTen(7 - (shift >>> 3)));
  }

  static double scan(byte[] bytes, int from, int to, boolean whole) {
    int at = skipBlanks(bytes, from, to);
    boolean negative = at < to && bytes[at] == '-';
    boolean signed = negative || (at < to && bytes[at] == '+');
    int first = signed ? at + 1 : at;
    double magnitude = unsigned(bytes, first, to, whole);
    if (magnitude >= 0) {
      return negative ? -magnitude : magnitude;
    }
    double otherwise = whole ? NOT_NUMERIC : 0;
    return signed ? named(bytes, first, to, negative, otherwise) : otherwise;
  }

  /** The value of digits with an optional point and exponent, or -1 if they are not there. */
  private static double unsigned(byte[] bytes, int from, int to, boolean whole) {
    long significand = 0;
    int at = from;
    for (; at < to && isDigit(bytes[at]); at++) {
      significand = significand * 10 + (bytes[at] - '0');
    }
    int count = at - from;
    int places = 0;
    if (at < to && bytes[at] == '.') {
      for (at++; at < to && isDigit(bytes[at]); at++) {
        significand = significand * 10 + (bytes[at] - '0');
        places++;
      }
    }
    count += places;
    int end = exponentEnd(bytes, at, to);
    if (count == 0 || (whole && skipBlanks(bytes, end, to) != to)) {
      return -1;
    }
    int scale = (end == at ? 0 : signedDigits(bytes, at + 1, end)) - places;
    if (isExact(count, significand, scale)) {
      return Digits.scale((double) significand, scale);
    }
    return Double.parseDouble(new String(bytes, from, end - from, ISO_8859_1));
  }

  /** With both operands exact, one multiplication or division rounds correctly. */
  private static boolean isExact(int count, long significand, int scale) {
    return count <= LONGEST_SAFE_DIGITS
        && significand <= LARGEST_EXACT_INTEGER
        && Digits.isExactScale(scale);
  }

  private static int exponentEnd(byte[] bytes, int from, int to) {
    if (to - from < 2 || (bytes[from] | 0x20) != 'e') {
      return from;
    }
    int first = bytes[from + 1] == '+' || bytes[from + 1] == '-' ? from + 2 : from + 1;
    int at = first;
    while (at < to && isDigit(bytes[at])) {
      at++;
    }
    return at == first ? from : at;
  }

  /** The value of an exponent such as {@code e+06} that starts the range, or 0 if none does. */
  public static int exponent(byte[] bytes, int from, int to) {
    int end = exponentEnd(bytes, from, to);
    return end == from ? 0 : signedDigits(bytes, from + 1, end);
  }

  private static int signedDigits(byte[] bytes, int from, int to) {
    int value = 0;
    for (int at = isDigit(bytes[from]) ? from : from + 1; at < to; at++) {
      value = Math.min(value * 10 + (bytes[at] - '0'), SATURATED_EXPONENT);
    }
    return bytes[from] == '-' ? -value : value;
  }

  /** Only a signed inf or nan that stands alone is a number, so "nancy" and "info" are 0. */
  private static double named(byte[] bytes, int from, int to, boolean negative, double otherwise) {
    if (to - from < 3 || skipBlanks(bytes, from + 3, to) != to) {
      return otherwise;
    }
    long name = Bytes.partialWord(bytes, from, 3) | 0x202020;
    if (name == INF) {
      return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (name == NAN) {
      return negative ? NEGATIVE_NAN : Double.NaN;
    }
    return otherwise;
  }

  /** The index of the first byte that is not white space, or {@code to}. */
  public static int skipBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || (char) (bytes[at] - '\t') <= '\r' - '\t')) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(byte value) {
    return (char) (value - '0') <= 9;
  }
}
