package io.mrawk.format.parquet;

import com.fasterxml.jackson.core.io.schubfach.DoubleToDecimal;
import com.fasterxml.jackson.core.io.schubfach.FloatToDecimal;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;

/** Writes decimals with all their digits, and floats with the fewest that read back. */
final class NumberText {
  /** Each power of ten that a long holds. A double holds them exactly too. */
  static final long[] POWERS = new long[19];

  /** Numbers from 10 to the first power up to 10 to the second are written without an exponent. */
  private static final int LEAST_PLAIN = -4;

  private static final int FIRST_WITH_EXPONENT = 16;

  /**
   * Jackson writes two digits at least, though the tiniest numbers need one: 4.9E-324 is 5e-324.
   */
  private static final MathContext ONE_DIGIT = new MathContext(1);

  static {
    for (int i = 0; i < POWERS.length; i++) {
      POWERS[i] = i == 0 ? 1 : 10 * POWERS[i - 1];
    }
  }

  private NumberText() {}

  static void appendDecimal(ByteBuilder out, long unscaled, int scale) {
    if (unscaled == Long.MIN_VALUE || scale >= POWERS.length) {
      out.appendAscii(BigDecimal.valueOf(unscaled, scale).toPlainString());
    } else if (scale == 0) {
      Numbers.appendInteger(out, unscaled);
    } else {
      out.repeat('-', unscaled < 0 ? 1 : 0);
      Numbers.appendInteger(out, Math.abs(unscaled) / POWERS[scale]);
      appendPadded(out, '.', Math.abs(unscaled) % POWERS[scale], scale);
    }
  }

  /** Appends a mark, and then a number with so many digits. */
  static void appendPadded(ByteBuilder out, char mark, long value, int digits) {
    // A leading 1 keeps the zeros, and the mark takes its place.
    int start = out.length();
    Numbers.appendInteger(out, POWERS[digits] + value);
    out.array()[start] = (byte) mark;
  }

  /** Java's own text has needless digits before version 19, so Jackson's is used. */
  static void appendShortest(ByteBuilder out, double value) {
    if (!Double.isFinite(value)) {
      out.appendAscii(Double.isNaN(value) ? "+nan" : value > 0 ? "+inf" : "-inf");
      return;
    }
    String text = DoubleToDecimal.toString(value);
    if (text.indexOf('E') < 0) {
      out.appendAscii(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
      return;
    }
    BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
    if (Math.abs(value) < Double.MIN_NORMAL && digits.round(ONE_DIGIT).doubleValue() == value) {
      digits = digits.round(ONE_DIGIT);
    }
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= LEAST_PLAIN && exponent < FIRST_WITH_EXPONENT) {
      out.appendAscii(digits.toPlainString());
    } else {
      out.appendAscii(digits.scaleByPowerOfTen(-exponent).toPlainString());
      out.append('e');
      appendPadded(
          out, exponent < 0 ? '-' : '+', Math.abs(exponent), Math.abs(exponent) < 100 ? 2 : 3);
    }
  }

  /** The double that a float's shortest text spells, so that a float printed as 0.1 equals 0.1. */
  static double widen(float value) {
    if (!Float.isFinite(value)) {
      return value;
    }
    // From 2 to the 24th on, the shortest digits may end before the point.
    for (int scale = 0; scale < POWERS.length && Math.abs(value) < 0x1p24; scale++) {
      double rounded = Math.rint(value * (double) POWERS[scale]) / (double) POWERS[scale];
      if ((float) rounded == value) {
        return rounded;
      }
    }
    String text = FloatToDecimal.toString(value);
    return Math.abs(value) < Float.MIN_NORMAL
            && new BigDecimal(text).round(ONE_DIGIT).floatValue() == value
        ? new BigDecimal(text).round(ONE_DIGIT).doubleValue()
        : Double.parseDouble(text);
  }
}
