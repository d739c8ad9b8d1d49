package io.mrawk.text;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads values of the TZ environment variable. Java has no zones but fixed offsets and regions, so
 * POSIX's daylight saving rules are served by the region that has followed them longest.
 */
final class TimeZones {
  private static final String NAME = "(?:[A-Za-z]{3,}+|<[^>]*>)";
  private static final String CLOCK = "[-+]?\\d{1,3}(?::\\d\\d?){0,2}";
  private static final Pattern POSIX =
      Pattern.compile(
          "(" + NAME + ")(" + CLOCK + ")(?:(" + NAME + ")(" + CLOCK + ")?(?:,(.*),(.*))?)?");
  private static final Pattern CHANGE =
      Pattern.compile("M(1[0-2]|[1-9])\\.([1-5])\\.([0-6])(?:/(" + CLOCK + "))?");

  private static final int HOUR = 3600;
  private static final int FIRST_YEAR = 1970;

  /** From this year on regions have only their standing rules, which must all agree. */
  private static final int SETTLED_YEAR = 2040;

  private static final int LAST_YEAR = 2050;

  /** A yearly change of the clocks, on a weekday of a month. */
  private record Change(int month, int week, int weekday, int time, int before, int after) {
    boolean happens(ZoneRules rules, int year) {
      DayOfWeek day = DayOfWeek.SUNDAY.plus(weekday);
      LocalDate date =
          LocalDate.of(year, month, 1)
              .with(TemporalAdjusters.dayOfWeekInMonth(week == 5 ? -1 : week, day));
      Instant instant = date.atStartOfDay().toInstant(ZoneOffset.UTC).plusSeconds(time - before);
      return rules.getOffset(instant.minusSeconds(1)).getTotalSeconds() == before
          && rules.getOffset(instant).getTotalSeconds() == after;
    }
  }

  private TimeZones() {}

  static ZoneId of(String tz) {
    String name = tz.startsWith(":") ? tz.substring(1) : tz;
    if (ZoneId.getAvailableZoneIds().contains(name)) {
      return ZoneId.of(name);
    }
    Matcher posix = POSIX.matcher(withOffset(name));
    if (!posix.matches() || name.equals("UTC0")) {
      return ZoneId.of("UTC");
    }
    // POSIX counts hours west of Greenwich.
    int standard = -seconds(posix.group(2));
    if (Math.abs(standard) > ZoneOffset.MAX.getTotalSeconds()) {
      throw unsupported(tz);
    }
    if (posix.group(3) == null) {
      return ZoneOffset.ofTotalSeconds(standard);
    }
    int daylight = posix.group(4) == null ? standard + HOUR : -seconds(posix.group(4));
    boolean ruled = posix.group(5) != null;
    Change spring = change(tz, ruled ? posix.group(5) : "M3.2.0", standard, daylight);
    Change autumn = change(tz, ruled ? posix.group(6) : "M11.1.0", daylight, standard);
    return region(tz, posix.group(1), spring, autumn);
  }

  /** The time zone database has these three names, which Java leaves out of its regions. */
  private static String withOffset(String name) {
    return switch (name) {
      case "EST" -> "EST5";
      case "MST" -> "MST7";
      case "HST" -> "HST10";
      default -> name;
    };
  }

  /** The short name of a region's standard or daylight saving time. */
  static String abbreviation(ZoneId region, boolean daylight) {
    return TimeZone.getTimeZone(region).getDisplayName(daylight, TimeZone.SHORT, Locale.US);
  }

  private static Change change(String tz, String rule, int before, int after) {
    Matcher change = CHANGE.matcher(rule);
    if (!change.matches()) {
      throw unsupported(tz);
    }
    return new Change(
        Integer.parseInt(change.group(1)),
        Integer.parseInt(change.group(2)),
        Integer.parseInt(change.group(3)),
        change.group(4) == null ? 2 * HOUR : seconds(change.group(4)),
        before,
        after);
  }

  private static ZoneId region(String tz, String standardName, Change spring, Change autumn) {
    ZoneId best = null;
    int bestScore = 0;
    for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
      ZoneId region = ZoneId.of(id);
      ZoneRules rules = region.getRules();
      int year = LAST_YEAR;
      while (year >= FIRST_YEAR && spring.happens(rules, year) && autumn.happens(rules, year)) {
        year--;
      }
      if (year < SETTLED_YEAR) {
        boolean named = abbreviation(region, false).equals(standardName);
        int score = LAST_YEAR - year + (named ? LAST_YEAR - FIRST_YEAR : 0);
        best = score > bestScore ? region : best;
        bestScore = Math.max(score, bestScore);
      }
    }
    if (best == null) {
      throw unsupported(tz);
    }
    return best;
  }

  private static int seconds(String clock) {
    String[] parts = clock.split(":", -1);
    int seconds = 0;
    for (int i = 0; i < 3; i++) {
      seconds = seconds * 60 + (i < parts.length ? Math.abs(Integer.parseInt(parts[i])) : 0);
    }
    return clock.startsWith("-") ? -seconds : seconds;
  }

  private static LimitException unsupported(String tz) {
    return new LimitException(
        "TZ='" + tz + "' has rules that no region follows; name a zone, such as Europe/Paris");
  }
}
