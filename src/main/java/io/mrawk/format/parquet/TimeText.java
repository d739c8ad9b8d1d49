package io.mrawk.format.parquet;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Numbers;
import java.time.LocalDate;

/**
 * Writes dates and times in ISO 8601. A time counts units with {@code scale} digits in a second.
 */
final class TimeText {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final long MICROS_PER_DAY = SECONDS_PER_DAY * 1_000_000L;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private TimeText() {}

  static void appendDate(ByteBuilder out, long day) {
    out.appendAscii(LocalDate.ofEpochDay(day).toString());
  }

  static void appendTimestamp(ByteBuilder out, long time, int scale) {
    long perDay = SECONDS_PER_DAY * NumberText.POWERS[scale];
    appendDate(out, Math.floorDiv(time, perDay));
    out.append('T');
    appendTime(out, Math.floorMod(time, perDay), scale);
  }

  /** Spark's count of microseconds overflows as it writes a far year, and this overflows back. */
  static void appendInt96(ByteBuilder out, int julianDay, long nanos) {
    long micros = (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + Math.floorDiv(nanos, 1000L);
    appendDate(out, Math.floorDiv(micros, MICROS_PER_DAY));
    out.append('T');
    appendTime(out, Math.floorMod(micros, MICROS_PER_DAY) * 1000 + Math.floorMod(nanos, 1000L), 9);
  }

  static void appendTime(ByteBuilder out, long time, int scale) {
    long seconds = time / NumberText.POWERS[scale];
    out.repeat('0', seconds < 10 * 3600 ? 1 : 0);
    Numbers.appendInteger(out, seconds / 3600);
    NumberText.appendPadded(out, ':', seconds / 60 % 60, 2);
    NumberText.appendPadded(out, ':', seconds % 60, 2);
    appendFraction(out, time, scale);
  }

  static void appendPeriod(ByteBuilder out, int months, int days, int millis) {
    out.appendAscii(
        "P"
            + Integer.toUnsignedLong(months)
            + "M"
            + Integer.toUnsignedLong(days)
            + "DT"
            + Integer.toUnsignedLong(millis) / 1000);
    appendFraction(out, Integer.toUnsignedLong(millis), 3);
    out.append('S');
  }

  private static void appendFraction(ByteBuilder out, long time, int scale) {
    long fraction = time % NumberText.POWERS[scale];
    if (fraction > 0) {
      NumberText.appendPadded(out, '.', fraction, scale);
      while (out.array()[out.length() - 1] == '0') {
        out.setLength(out.length() - 1);
      }
    }
  }
}
