package io.mrawk.text;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value of the TZ environment variable: a region, or POSIX's offsets and daylight saving rules.
 */
public final class Zone {
  public static final Zone GMT = new Zone(ZoneOffset.UTC, List.of("GMT", "GMT"), List.of());

  private static final String NAME = "(?:[A-Za-z]{3,}+|<[^>]*>)";
  private static final String CLOCK = "[-+]?\\d{1,3}(?::\\d\\d?){0,2}";
  private static final Pattern POSIX =
      Pattern.compile(
          "(" + NAME + ")(" + CLOCK + ")(?:(" + NAME + ")(" + CLOCK + ")?(?:,(.*),(.*))?)?");
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?:M(1[0-2]|[1-9])\\.([1-5])\\.([0-6])|(J?)(\\d{1,3}))(?:/(" + CLOCK + "))?");

  /** The time zone database has these three names, which Java leaves out of its regions. */
  private static final Map<String, String> WITH_OFFSET =
      Map.of("EST", "EST5", "MST", "MST7", "HST", "HST10");

  static final int HOUR = 3600;
  static final int DAY = 24 * HOUR;
  private static final int FIRST_YEAR = 1970;
  private static final int A_COMMON_YEAR = 2001;

  /** A yearly change of the clocks, at so many seconds from a day's start. */
  private record Change(IntFunction<LocalDate> day, int time, ZoneOffset before, ZoneOffset after) {
    ZoneOffsetTransition in(int year) {
      return ZoneOffsetTransition.of(
          day.apply(year).atStartOfDay().plusSeconds(time), before, after);
    }
  }

  /** A stretch of time, in seconds since the epoch, through which the clocks do not change. */
  record Period(long from, long to, ZoneOffset offset, boolean isDaylight) {}

  /** The last that was asked for. Scripts mostly go through times in order. */
  private Period recent = new Period(0, 0, ZoneOffset.UTC, false);

  /** A region, or the standard offset. */
  private final ZoneId id;

  /** Those of standard and daylight saving time. A region has none here. */
  private final List<String> names;

  private final List<Change> changes;

  private Zone(ZoneId id, List<String> names, List<Change> changes) {
    this.id = id;
    this.names = names;
    this.changes = changes;
  }

  /**
   * The zone for a value of TZ, or the system's for null. An unknown name means UTC, as in C.
   *
   * @throws LimitException for an offset or a rule that is out of range
   */
  public static Zone of(@Nullable String tz) {
    if (tz == null) {
      return region(ZoneId.systemDefault());
    }
    String name = tz.startsWith(":") ? tz.substring(1) : tz;
    if (ZoneId.getAvailableZoneIds().contains(name)) {
      return region(ZoneId.of(name));
    }
    Matcher posix = POSIX.matcher(WITH_OFFSET.getOrDefault(name, name));
    try {
      return posix.matches() ? described(posix) : region(ZoneId.of("UTC"));
    } catch (DateTimeException e) {
      throw new LimitException(
          "TZ='" + tz + "' is out of range; name a zone, such as Europe/Paris");
    }
  }

  private static Zone region(ZoneId id) {
    return new Zone(id, List.of(), List.of());
  }

  private static Zone described(Matcher posix) {
    // POSIX counts hours west of Greenwich.
    ZoneOffset standard = ZoneOffset.ofTotalSeconds(-seconds(posix.group(2)));
    String name = posix.group(1).replaceAll("[<>]", "");
    int usual = standard.getTotalSeconds() + (posix.group(3) == null ? 0 : HOUR);
    ZoneOffset daylight =
        ZoneOffset.ofTotalSeconds(posix.group(4) == null ? usual : -seconds(posix.group(4)));
    if (daylight.equals(standard)) {
      return new Zone(standard, List.of(name, name), List.of());
    }
    Change begins = change(Objects.toString(posix.group(5), "M3.2.0"), standard, daylight);
    Change ends = change(Objects.toString(posix.group(6), "M11.1.0"), daylight, standard);
    String daylightName = posix.group(3).replaceAll("[<>]", "");
    return new Zone(standard, List.of(name, daylightName), List.of(begins, ends));
  }

  private static Change change(String rule, ZoneOffset before, ZoneOffset after) {
    Matcher change = CHANGE.matcher(rule);
    if (!change.matches()) {
      throw new DateTimeException(rule);
    }
    return new Change(
        day(change), change.group(6) == null ? 2 * HOUR : seconds(change.group(6)), before, after);
  }

  private static IntFunction<LocalDate> day(Matcher change) {
    if (change.group(1) != null) {
      int month = Integer.parseInt(change.group(1));
      int week = Integer.parseInt(change.group(2));
      DayOfWeek weekday = DayOfWeek.SUNDAY.plus(Integer.parseInt(change.group(3)));
      return year ->
          LocalDate.of(year, month, 1)
              .with(TemporalAdjusters.dayOfWeekInMonth(week == 5 ? -1 : week, weekday));
    }
    int number = Integer.parseInt(change.group(5));
    if (change.group(4).isEmpty()) {
      return year -> LocalDate.of(year, 1, 1).plusDays(number);
    }
    // With a J, days count from 1 and pass over February 29.
    return LocalDate.ofYearDay(A_COMMON_YEAR, number)::withYear;
  }

  private static int seconds(String clock) {
    String[] parts = clock.split(":", -1);
    int seconds = 0;
    for (int i = 0; i < 3; i++) {
      seconds = seconds * 60 + (i < parts.length ? Math.abs(Integer.parseInt(parts[i])) : 0);
    }
    return clock.startsWith("-") ? -seconds : seconds;
  }

  /** The period around an instant, or a part of it that lies within the instant's year. */
  Period periodAt(long epochSecond) {
    Period known = recent;
    if (epochSecond < known.from || epochSecond >= known.to) {
      known = findPeriod(Instant.ofEpochSecond(epochSecond));
      recent = known;
    }
    return known;
  }

  private Period findPeriod(Instant instant) {
    LocalDate newYear = instant.atOffset(ZoneOffset.UTC).toLocalDate().withDayOfYear(1);
    long from = newYear.toEpochDay() * DAY;
    long to = from + (long) newYear.lengthOfYear() * DAY;
    ZoneRules rules = rulesIn(newYear.getYear());
    ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition after = rules.nextTransition(instant);
    return new Period(
        before == null ? from : Math.max(from, before.toEpochSecond()),
        after == null ? to : Math.min(to, after.toEpochSecond()),
        rules.getOffset(instant),
        rules.isDaylightSavings(instant));
  }

  /** The rules for one year. As in C, each year is reckoned by itself. */
  ZoneRules rulesIn(int year) {
    if (changes.isEmpty()) {
      return id.getRules();
    }
    List<ZoneOffsetTransition> transitions =
        changes.stream().map(change -> change.in(Math.max(year, FIRST_YEAR))).sorted().toList();
    return ZoneRules.of(
        (ZoneOffset) id, transitions.get(0).getOffsetBefore(), List.of(), transitions, List.of());
  }

  /** The short name of the standard or daylight saving time. */
  String name(boolean daylight) {
    return names.isEmpty()
        ? TimeZone.getTimeZone(id).getDisplayName(daylight, TimeZone.SHORT, Locale.US)
        : names.get(daylight ? 1 : 0);
  }
}
