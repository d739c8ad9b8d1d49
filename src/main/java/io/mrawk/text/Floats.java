package io.mrawk.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Writes finite magnitudes in printf's floating-point styles, rounding the true binary value half
 * to even. In each method {@code point} asks for a decimal point even with no digits after it.
 */
final class Floats {
  /** Below this, doubles are at most a half apart, so a rounded product cannot cross a tie. */
  private static final double TIES_VISIBLE = 0x1p52;

  private static final int MOST_QUICK_DIGITS = 15;

  /** No double has a nonzero digit further than this from its point. */
  private static final int MOST_EXACT_DIGITS = 1074;

  private static final int FRACTION_BITS = 52;
  private static final int FRACTION_NIBBLES = FRACTION_BITS / 4;

  private Floats() {}

  /** Writes infinity or NaN, always with a sign so that it reads back as a number. */
  static void appendNonFinite(ByteBuilder out, double value, boolean showsPlus) {
    boolean negative = Double.doubleToRawLongBits(value) < 0;
    if (negative || showsPlus) {
      out.append(negative ? '-' : '+');
    }
    out.appendAscii(Double.isNaN(value) ? "nan" : "inf");
  }

  /** The style of {@code %f}. */
  static void appendFixed(ByteBuilder out, double magnitude, int places, boolean point) {
    long scaled = round(magnitude, places);
    if (scaled >= 0 && scaled < Digits.WORD_LIMIT && places > 0 && places < Long.BYTES) {
      appendShortFixed(out, Digits.of((int) scaled), places, places);
      return;
    }
    int mark = out.length();
    if (scaled >= 0) {
      Digits.append(out, scaled);
    } else {
      int exact = Math.min(places, MOST_EXACT_DIGITS);
      BigDecimal rounded = new BigDecimal(magnitude).setScale(exact, RoundingMode.HALF_EVEN);
      out.appendAscii(rounded.unscaledValue().toString());
      out.repeat('0', places - exact);
    }
    insertPoint(out, mark, places, point);
  }

  /** The style of {@code %e}. */
  static void appendScientific(ByteBuilder out, double magnitude, int places, boolean point) {
    int mark = out.length();
    int exponent = appendSignificant(out, magnitude, places + 1);
    insertPoint(out, mark, places, point);
    appendExponent(out, 'e', exponent, 2);
  }

  /** The style of {@code %g}, where {@code point} also keeps trailing zeros. */
  static void appendGeneral(ByteBuilder out, double magnitude, int count, boolean point) {
    if (!point && count < Long.BYTES && magnitude >= 0.1) {
      int places = count - 1 - decimalExponent(magnitude, count);
      if (places >= 0) {
        long digits = Digits.of((int) round(magnitude, places));
        int trailingZeros = Long.numberOfLeadingZeros(digits) >>> 3;
        appendShortFixed(out, digits, places, places - trailingZeros);
        return;
      }
    }
    appendLongGeneral(out, magnitude, count, point);
  }

  private static void appendLongGeneral(
      ByteBuilder out, double magnitude, int count, boolean point) {
    int mark = out.length();
    int exponent = appendSignificant(out, magnitude, count);
    boolean scientific = exponent < -4 || exponent >= count;
    int places = scientific ? count - 1 : count - 1 - exponent;
    for (; !point && places > 0 && out.array()[out.length() - 1] == '0'; places--) {
      out.setLength(out.length() - 1);
    }
    insertPoint(out, mark, places, point);
    if (scientific) {
      appendExponent(out, 'e', exponent, 2);
    }
  }

  /** The style of {@code %a}, after its {@code 0x}. Negative places mean as many as needed. */
  static void appendHexadecimal(ByteBuilder out, double magnitude, int places, boolean point) {
    int exponent = magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
    long bits = (long) Math.scalb(magnitude, FRACTION_BITS - exponent);
    int needed = Math.max(FRACTION_NIBBLES - Long.numberOfTrailingZeros(bits) / 4, 0);
    int shown = places < 0 ? needed : places;
    int exact = Math.min(shown, FRACTION_NIBBLES);
    int mark = out.length();
    out.appendAscii(
        Long.toHexString((long) Math.rint(Math.scalb(magnitude, 4 * exact - exponent))));
    out.repeat('0', shown - exact);
    insertPoint(out, mark, shown, point);
    appendExponent(out, 'p', exponent, 1);
  }

  /** Writes eight digits whose last {@code places} are a fraction, keeping {@code shown} of it. */
  private static void appendShortFixed(ByteBuilder out, long digits, int places, int shown) {
    int whole = Long.BYTES - places;
    int skipped = Math.min(Bytes.firstMarked(digits), whole - 1);
    long text = digits | Digits.ZEROS;
    out.appendWord(text >>> (skipped << 3), whole - skipped);
    out.appendWord(text >>> (whole << 3) << Byte.SIZE | '.', shown > 0 ? shown + 1 : 0);
  }

  /** Puts a point before the last {@code places} digits, with at least one digit before it. */
  private static void insertPoint(ByteBuilder out, int mark, int places, boolean point) {
    out.insert(mark, '0', places + 1 - (out.length() - mark));
    if (places > 0 || point) {
      out.insert(out.length() - places, '.', 1);
    }
  }

  private static void appendExponent(ByteBuilder out, char letter, int exponent, int leastDigits) {
    out.append(letter);
    out.append(exponent < 0 ? '-' : '+');
    int mark = out.length();
    Digits.append(out, Math.abs(exponent));
    out.insert(mark, '0', leastDigits - (out.length() - mark));
  }

  /** Writes exactly {@code count} significant digits and returns the first one's power of ten. */
  private static int appendSignificant(ByteBuilder out, double magnitude, int count) {
    if (magnitude == 0) {
      out.repeat('0', count);
      return 0;
    }
    if (count <= MOST_QUICK_DIGITS) {
      int exponent = decimalExponent(magnitude, count);
      if (Digits.isExactScale(count - exponent) && Digits.isExactScale(count - exponent - 2)) {
        Digits.append(out, round(magnitude, count - 1 - exponent));
        return exponent;
      }
    }
    BigDecimal rounded =
        new BigDecimal(magnitude).round(new MathContext(count, RoundingMode.HALF_EVEN));
    String digits = rounded.unscaledValue().toString();
    out.appendAscii(digits);
    out.repeat('0', count - digits.length());
    return digits.length() - 1 - rounded.scale();
  }

  /**
   * The power of ten of the first digit after rounding to {@code count} digits. It may be one too
   * low where the scale is not exact.
   */
  private static int decimalExponent(double magnitude, int count) {
    // 78913 / 2^18 is log10(2), so this is the exponent or one less.
    int estimate = (Math.getExponent(magnitude) * 78_913) >> 18;
    long digits = round(magnitude, count - 1 - estimate);
    return (double) digits >= Digits.powerOfTen(count) ? estimate + 1 : estimate;
  }

  /** The nearest integer to the magnitude times a power of ten, or -1 if doubles cannot tell. */
  private static long round(double magnitude, int scale) {
    if (!Digits.isExactScale(scale)) {
      return -1;
    }
    double scaled = Digits.scale(magnitude, scale);
    if (scaled >= TIES_VISIBLE) {
      return -1;
    }
    double nearest = Math.rint(scaled);
    return (long) (Math.abs(scaled - nearest) == 0.5 ? breakTie(magnitude, scale) : nearest);
  }

  /** What looks like a tie may come from rounding the product; the exact residual says so. */
  private static double breakTie(double magnitude, int scale) {
    double scaled = Digits.scale(magnitude, scale);
    double residual =
        scale >= 0
            ? Math.fma(magnitude, Digits.powerOfTen(scale), -scaled)
            : Math.fma(-scaled, Digits.powerOfTen(-scale), magnitude);
    return Math.rint(scaled + Math.signum(residual) / 2);
  }
}
