package io.mrawk.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conversions behind strftime and mktime, in the C locale. */
public final class TimeFormat {
  private static final Pattern FIELD = Pattern.compile("\\G\\s*([-+]?\\d{1,10})(?!\\d)");

  /** From the year to the second. A seventh field may say whether daylight saving applies. */
  private static final int REQUIRED_FIELDS = 6;

  private static final int SECONDS_IN_HOUR = 3600;

  private TimeFormat() {}

  /** Formats a time as strftime does; the result is empty if the year is out of range. */
  public static Str format(Str format, long epochSeconds, ZoneId zone) {
    ZonedDateTime time;
    try {
      time = Instant.ofEpochSecond(epochSeconds).atZone(zone);
    } catch (DateTimeException outOfRange) {
      return Str.EMPTY;
    }
    ByteBuilder out = new ByteBuilder();
    new TimeWriter(time, out).write(format);
    return out.take(0);
  }

  /**
   * The seconds since the epoch of {@code "YYYY MM DD HH MM SS [DST]"}, or -1 if it is malformed. A
   * field outside its range carries into the next.
   */
  public static double parse(Str specification, ZoneId zone) {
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
      return (double) epochSecond(local.atZone(zone), fields[REQUIRED_FIELDS]);
    } catch (DateTimeException outOfRange) {
      return -1;
    }
  }

  /** A positive flag says that the clock showed daylight saving time, and 0 that it did not. */
  private static long epochSecond(ZonedDateTime time, long daylightFlag) {
    ZoneRules rules = time.getZone().getRules();
    Instant instant = time.toInstant();
    if (daylightFlag < 0 || daylightFlag > 0 == rules.isDaylightSavings(instant)) {
      return time.toEpochSecond();
    }
    long standard = time.toLocalDateTime().toEpochSecond(rules.getStandardOffset(instant));
    return daylightFlag == 0 ? standard : standard - SECONDS_IN_HOUR;
  }

  /**
   * The zone for a value of TZ, or the system's for null. An unknown name means UTC, as in C.
   *
   * @throws LimitException for POSIX rules that no real region follows
   */
  public static ZoneId zone(@Nullable String tz) {
    return tz == null ? ZoneId.systemDefault() : TimeZones.of(tz);
  }
}
