package io.mrawk.text;

import org.jspecify.annotations.Nullable;

/** The value of CONVFMT or OFMT: how a number becomes text. Immutable. */
public final class NumberFormat {
  /** The format {@code %.6g}. */
  public static final NumberFormat DEFAULT = new NumberFormat(null, Language.GAWK);

  private static final int DEFAULT_DIGITS = 6;

  /** Null for the default, which needs no parsing at start-up. */
  private final @Nullable PrintfFormat format;

  private final Language language;

  private NumberFormat(@Nullable PrintfFormat format, Language language) {
    this.format = format;
    this.language = language;
  }

  /** The format {@code %.6g}. */
  public static NumberFormat initial(Language language) {
    return new NumberFormat(null, language);
  }

  public static NumberFormat of(Str format, Language language) {
    return new NumberFormat(
        format.equals(Str.of("%.6g")) ? null : PrintfFormat.parse(format), language);
  }

  /**
   * Writes an integer with all its digits, and any other finite value through the format.
   *
   * @throws LimitException if the format is needed and one number cannot satisfy it
   */
  public void append(ByteBuilder out, double value) {
    long integer = (long) value;
    if ((double) integer == value && integer != Long.MAX_VALUE) {
      Numbers.appendInteger(out, integer);
    } else {
      appendOther(out, value);
    }
  }

  private void appendOther(ByteBuilder out, double value) {
    double magnitude = Math.abs(value);
    boolean mawk = language == Language.MAWK;
    boolean integral = magnitude >= 0x1p63 && !mawk;
    if (format != null && (mawk || magnitude < 0x1p63)) {
      appendFormatted(out, format, value);
      return;
    }
    if (!Double.isFinite(value)) {
      Floats.appendNonFinite(out, value, !mawk);
      return;
    }
    if (value < 0) {
      out.append('-');
    }
    if (integral) {
      Floats.appendFixed(out, magnitude, 0, false);
    } else {
      Floats.appendGeneral(out, magnitude, DEFAULT_DIGITS, false);
    }
  }

  private void appendFormatted(ByteBuilder out, PrintfFormat format, double value) {
    if (format.argumentCount() > 1 || format.fault() != null) {
      throw new LimitException("CONVFMT and OFMT are limited to formats that take one number");
    }
    for (PrintfFormat.Piece piece : format.pieces()) {
      out.append(piece.literal());
      Conversion conversion = piece.conversion();
      if (conversion != null && conversion.takesText()) {
        int mark = out.length();
        DEFAULT.append(out, value);
        conversion.appendText(out, out.take(mark), false);
      } else if (conversion != null) {
        conversion.appendNumber(out, value, false, language);
      }
    }
  }
}
