package io.mrawk.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as mawk does, which is as C's strtod does: hexadecimal, inf and nan count. */
final class MawkNumbers {
  private static final Pattern HEXADECIMAL =
      Pattern.compile("(?i)0x(?=\\.?[0-9a-f])[0-9a-f]*\\.?[0-9a-f]*(p[-+]?[0-9]+)?");

  private MawkNumbers() {}

  /** See {@link Numbers#parse}. */
  static double parse(byte[] bytes, int from, int to) {
    int signAt = Numbers.skipBlanks(bytes, from, to);
    int first = afterSign(bytes, signAt, to);
    double magnitude;
    if (startsWith(bytes, first, to, "inf")) {
      magnitude = Double.POSITIVE_INFINITY;
    } else if (startsWith(bytes, first, to, "nan")) {
      magnitude = Double.NaN;
    } else {
      int end = hexadecimalEnd(bytes, first, to);
      if (end == first) {
        return Numbers.scan(bytes, from, to, false);
      }
      String text = new String(bytes, first, end - first, ISO_8859_1);
      magnitude = Double.parseDouble(text.contains("p") || text.contains("P") ? text : text + "p0");
    }
    return Math.copySign(magnitude, bytes[signAt] == '-' ? -1 : 1);
  }

  /** The text must start and end like a decimal number, so 0x10 is numeric and 0x1A is not. */
  static double parseWhole(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && isBlank(bytes[start])) {
      start++;
    }
    while (start < end && isBlank(bytes[end - 1])) {
      end--;
    }
    if (start == end || bytes[start] < '+' || !isDigitOrPoint(bytes[end - 1])) {
      return Numbers.NOT_NUMERIC;
    }
    int first = afterSign(bytes, start, end);
    double value =
        hexadecimalEnd(bytes, first, end) == end
            ? parse(bytes, start, end)
            : Numbers.scan(bytes, start, end, true);
    return isOutOfRange(value, bytes, first, end) ? Numbers.NOT_NUMERIC : value;
  }

  /** Such text is a string, which keeps ids like 12e999 apart. */
  private static boolean isOutOfRange(double value, byte[] bytes, int from, int to) {
    if (value != 0) {
      return Double.isInfinite(value) || Math.abs(value) < Double.MIN_NORMAL;
    }
    char exponent = startsWith(bytes, from, to, "0x") ? 'p' : 'e';
    for (int at = from; at < to && (bytes[at] | 0x20) != exponent; at++) {
      if (Character.digit(bytes[at], 16) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Gives {@code from} if no hexadecimal number starts there. */
  private static int hexadecimalEnd(byte[] bytes, int from, int to) {
    if (!startsWith(bytes, from, to, "0x")) {
      return from;
    }
    Matcher number = HEXADECIMAL.matcher(new String(bytes, from, to - from, ISO_8859_1));
    return number.lookingAt() ? from + number.end() : from;
  }

  private static int afterSign(byte[] bytes, int at, int to) {
    return at < to && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  private static boolean startsWith(byte[] bytes, int from, int to, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (from + i >= to || Character.toLowerCase(bytes[from + i]) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t' || value == '\n';
  }

  private static boolean isDigitOrPoint(byte value) {
    return value == '.' || (value >= '0' && value <= '9');
  }
}
