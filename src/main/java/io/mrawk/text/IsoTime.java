package io.mrawk.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads a time in ISO 8601. The JDK's parser is too slow to call for every record. */
public final class IsoTime {
  private final Str text;
  private int at;
  private boolean isValid = true;
  private double fraction;

  private IsoTime(Str text) {
    this.text = text;
  }

  /** The seconds since 1970, or NaN if the text is no time. One with no offset is in the zone. */
  public static double parse(Str text, Zone zone) {
    return new IsoTime(text).read(zone);
  }

  private double read(Zone zone) {
    skipBlanks();
    long local = day() * Zone.DAY;
    boolean hasClock = skip('T') || skip('t') || (skip(' ') && isDigit());
    if (hasClock) {
      local += clock();
      skipBlanks();
    }
    long seconds;
    if (skip('Z') || skip('z')) {
      seconds = local;
    } else if (hasClock && skip('+')) {
      seconds = local - hoursAndMinutes(23);
    } else if (hasClock && skip('-')) {
      seconds = local + hoursAndMinutes(23);
    } else {
      seconds = TimeFormat.fromLocal(local, zone, -1);
    }
    skipBlanks();
    return isValid && at == text.length() ? (double) seconds + fraction : Double.NaN;
  }

  private long day() {
    int year = twoDigits(99) * 100 + twoDigits(99);
    boolean hasDashes = skip('-');
    int month = twoDigits(12);
    isValid &= skip('-') == hasDashes;
    int day = twoDigits(31);
    isValid &= month > 0 && day > 0;
    isValid = isValid && day <= Month.of(month).length(Year.isLeap(year));
    return isValid ? LocalDate.of(year, month, day).toEpochDay() : 0;
  }

  /** The whole seconds since midnight. Sets {@link #fraction}. */
  private int clock() {
    int clock = hoursAndMinutes(24);
    boolean isEndOfDay = clock >= Zone.DAY;
    if (skip(':') || isDigit()) {
      // A leap second counts as the first of the next minute.
      clock += twoDigits(60);
      fraction = skip('.') || skip(',') ? readFraction() : 0;
    }
    isValid &= !isEndOfDay || clock + fraction == Zone.DAY;
    return clock;
  }

  /** In seconds. The minutes may be left out. */
  private int hoursAndMinutes(int mostHours) {
    int seconds = twoDigits(mostHours) * Zone.HOUR;
    return skip(':') || isDigit() ? seconds + twoDigits(59) * 60 : seconds;
  }

  private double readFraction() {
    isValid &= isDigit();
    double digits = 0;
    double scale = 1;
    for (; isDigit(); at++) {
      if (scale < 1e15) {
        digits = digits * 10 + (text.at(at) - '0');
        scale *= 10;
      }
    }
    return digits / scale;
  }

  private int twoDigits(int most) {
    int value = 0;
    for (int i = 0; i < 2; i++) {
      isValid &= isDigit();
      value = isValid ? value * 10 + text.at(at++) - '0' : 0;
    }
    isValid &= value <= most;
    return value;
  }

  private boolean isDigit() {
    return text.peek(at) >= '0' && text.peek(at) <= '9';
  }

  private boolean skip(char wanted) {
    boolean isThere = text.peek(at) == wanted;
    at += isThere ? 1 : 0;
    return isThere;
  }

  private void skipBlanks() {
    at = Numbers.skipBlanks(text.bytes, text.start + at, text.end) - text.start;
  }
}
