package io.mrawk.text;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRulesProvider;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values of the TZ environment variable. */
final class TimeZones {
  private static final Pattern POSIX =
      Pattern.compile("(?:[A-Za-z]{3,}|<[^>]*>)([-+]?)(\\d\\d?)(?::(\\d\\d?))?(?::(\\d\\d?))?.*");

  private TimeZones() {}

  static ZoneId of(String tz) {
    String name = tz.startsWith(":") ? tz.substring(1) : tz;
    if (ZoneRulesProvider.getAvailableZoneIds().contains(name)) {
      return ZoneId.of(name);
    }
    Matcher posix = POSIX.matcher(name);
    if (!posix.matches()) {
      return ZoneId.of("UTC");
    }
    int seconds = 0;
    for (int group = 2; group <= 4; group++) {
      String digits = posix.group(group);
      seconds = seconds * 60 + (digits == null ? 0 : Integer.parseInt(digits));
    }
    seconds = Math.min(seconds, ZoneOffset.MAX.getTotalSeconds());
    // POSIX counts hours west of Greenwich.
    return ZoneOffset.ofTotalSeconds(posix.group(1).equals("-") ? seconds : -seconds);
  }
}
