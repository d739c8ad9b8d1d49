package io.mrawk.text;

/** Converts between integers and decimal digits, eight at a time. */
final class Digits {
  static final long ZEROS = '0' * Bytes.LOW_BITS;

  /** The first integer with more digits than a word has bytes. */
  static final int WORD_LIMIT = 100_000_000;

  /** Every power of ten that a double holds exactly. */
  private static final double[] POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private Digits() {}

  static double powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  static boolean isExactScale(int exponent) {
    return exponent > -POWERS.length && exponent < POWERS.length;
  }

  /** The value times a power of ten for which {@link #isExactScale} holds, rounded once. */
  static double scale(double value, int exponent) {
    return exponent >= 0 ? value * POWERS[exponent] : value / POWERS[-exponent];
  }

  /** The integer whose eight digits, from 0 to 9 each, are the bytes of a word. */
  static long value(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long quads = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (quads * 10_000 + (quads >>> 32)) & 0xFFFFFFFFL;
  }

  /** The inverse of {@link #value}. Each step divides several lanes by a reciprocal. */
  static long of(int value) {
    long quads = value / 10_000 | (long) (value % 10_000) << 32;
    long hundreds = ((quads * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (quads - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  /** Appends a value that is not negative. */
  static void append(ByteBuilder out, long value) {
    if (value < WORD_LIMIT) {
      appendShort(out, (int) value);
    } else {
      appendUnsigned(out, value);
    }
  }

  static void appendUnsigned(ByteBuilder out, long value) {
    long high = (value >>> 1) / (WORD_LIMIT / 2);
    int low = (int) (value - high * WORD_LIMIT);
    if (high == 0) {
      appendShort(out, low);
      return;
    }
    if (high < WORD_LIMIT) {
      appendShort(out, (int) high);
    } else {
      appendShort(out, (int) (high / WORD_LIMIT));
      out.appendWord(of((int) (high % WORD_LIMIT)) | ZEROS, Long.BYTES);
    }
    out.appendWord(of(low) | ZEROS, Long.BYTES);
  }

  private static void appendShort(ByteBuilder out, int value) {
    long digits = of(value);
    int leadingZeros = Bytes.firstMarked(digits | 1L << 56);
    out.appendWord((digits | ZEROS) >>> (leadingZeros << 3), Long.BYTES - leadingZeros);
  }
}
