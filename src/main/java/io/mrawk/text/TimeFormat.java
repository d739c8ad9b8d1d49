package io.mrawk.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneRules;

/** The conversions behind strftime and mktime, in the C locale. */
public final class TimeFormat {
  private static final int MOST_DIGITS = 10;

  /** From the year to the second. A seventh field may say whether daylight saving applies. */
  private static final int REQUIRED_FIELDS = 6;

  private TimeFormat() {}

  /** Formats a time as strftime does; the result is empty if the year is out of range. */
  public static Str format(Str format, long epochSeconds, Zone zone) {
    ByteBuilder out = new ByteBuilder();
    try {
      Zone.Period period = zone.periodAt(epochSeconds);
      LocalDateTime time = LocalDateTime.ofEpochSecond(epochSeconds, 0, period.offset());
      new TimeWriter(time.atOffset(period.offset()), zone, period.isDaylight(), out).write(format);
      return out.take(0);
    } catch (DateTimeException outOfRange) {
      return Str.EMPTY;
    }
  }

  /**
   * The seconds since the epoch of {@code "YYYY MM DD HH MM SS [DST]"}, or -1 if it is malformed. A
   * field outside its range carries into the next.
   */
  public static double parse(Str specification, Zone zone) {
    long[] fields = {0, 0, 0, 0, 0, 0, -1};
    if (readFields(specification, fields) < REQUIRED_FIELDS) {
      return -1;
    }
    long months = fields[0] * 12 + fields[1] - 1;
    try {
      int year = ChronoField.YEAR.checkValidIntValue(Math.floorDiv(months, 12L));
      long day =
          LocalDate.of(year, (int) Math.floorMod(months, 12L) + 1, 1).toEpochDay() + fields[2] - 1;
      long local = day * Zone.DAY + fields[3] * Zone.HOUR + fields[4] * 60 + fields[5];
      return (double) fromLocal(local, zone, fields[REQUIRED_FIELDS]);
    } catch (DateTimeException outOfRange) {
      return -1;
    }
  }

  /**
   * The seconds since the epoch at which a zone's clocks show so many seconds since 1970. A
   * positive flag says that they showed daylight saving time, and 0 that they did not.
   */
  static long fromLocal(long local, Zone zone, long daylightFlag) {
    Zone.Period period = zone.periodAt(local);
    if (daylightFlag < 0
        && local > period.from() + 2 * Zone.DAY
        && local < period.to() - 2 * Zone.DAY) {
      return local - period.offset().getTotalSeconds();
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    ZoneRules rules = zone.rulesIn(time.getYear());
    // Where the clocks change, this is the offset from before.
    Instant instant = time.toInstant(rules.getOffset(time));
    if (daylightFlag < 0 || daylightFlag > 0 == rules.isDaylightSavings(instant)) {
      return instant.getEpochSecond();
    }
    long standard = time.toEpochSecond(rules.getStandardOffset(instant));
    return daylightFlag == 0 ? standard : standard - Zone.HOUR;
  }

  /** Reads whole numbers, each after any white space, and returns how many there were. */
  private static int readFields(Str text, long[] fields) {
    int at = 0;
    for (int count = 0; count < fields.length; count++) {
      at = Numbers.skipBlanks(text.bytes, text.start + at, text.end) - text.start;
      int sign = text.peek(at);
      int first = sign == '-' || sign == '+' ? at + 1 : at;
      long value = 0;
      for (at = first; text.peek(at) >= '0' && text.peek(at) <= '9'; at++) {
        value = value * 10 + text.at(at) - '0';
      }
      if (at == first || at - first > MOST_DIGITS) {
        return count;
      }
      fields[count] = sign == '-' ? -value : value;
    }
    return fields.length;
  }
}
