package io.mrawk.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The conversions behind strftime and mktime, in the C locale. */
public final class TimeFormat {
  private static final Pattern FIELD = Pattern.compile("\\G\\s*([-+]?\\d{1,10})(?!\\d)");

  /** From the year to the second. A seventh field may say whether daylight saving applies. */
  private static final int REQUIRED_FIELDS = 6;

  private static final int SECONDS_IN_HOUR = 3600;

  private TimeFormat() {}

  /** Formats a time as strftime does; the result is empty if the year is out of range. */
  public static Str format(Str format, long epochSeconds, Zone zone) {
    OffsetDateTime time;
    boolean daylight;
    try {
      Instant instant = Instant.ofEpochSecond(epochSeconds);
      ZoneRules rules = zone.rulesIn(instant.atOffset(ZoneOffset.UTC).getYear());
      time = instant.atOffset(rules.getOffset(instant));
      daylight = rules.isDaylightSavings(instant);
    } catch (DateTimeException outOfRange) {
      return Str.EMPTY;
    }
    ByteBuilder out = new ByteBuilder();
    new TimeWriter(time, zone, daylight, out).write(format);
    return out.take(0);
  }

  /**
   * The seconds since the epoch of {@code "YYYY MM DD HH MM SS [DST]"}, or -1 if it is malformed. A
   * field outside its range carries into the next.
   */
  public static double parse(Str specification, Zone zone) {
    long[] fields = {0, 0, 0, 0, 0, 0, -1};
    Matcher field = FIELD.matcher(specification.toString());
    int count = 0;
    while (count < fields.length && field.find()) {
      fields[count++] = Long.parseLong(field.group(1));
    }
    if (count < REQUIRED_FIELDS) {
      return -1;
    }
    try {
      LocalDateTime local =
          LocalDateTime.of(0, 1, 1, 0, 0)
              .plusMonths(fields[0] * 12 + fields[1] - 1)
              .plusDays(fields[2] - 1)
              .plusHours(fields[3])
              .plusMinutes(fields[4])
              .plusSeconds(fields[5]);
      return (double) epochSecond(local, zone.rulesIn(local.getYear()), fields[REQUIRED_FIELDS]);
    } catch (DateTimeException outOfRange) {
      return -1;
    }
  }

  /** A positive flag says that the clock showed daylight saving time, and 0 that it did not. */
  private static long epochSecond(
      LocalDateTime time,
      ZoneRules rules,
      long daylightFlag) { // Where the clocks change, this is the offset from before.
    Instant instant = time.toInstant(rules.getOffset(time));
    if (daylightFlag < 0 || daylightFlag > 0 == rules.isDaylightSavings(instant)) {
      return instant.getEpochSecond();
    }
    long standard = time.toEpochSecond(rules.getStandardOffset(instant));
    return daylightFlag == 0 ? standard : standard - SECONDS_IN_HOUR;
  }
}
