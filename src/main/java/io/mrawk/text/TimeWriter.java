package io.mrawk.text;

import java.time.OffsetDateTime;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** Expands one strftime format for one moment, with the GNU C library's flags and widths. */
final class TimeWriter {
  private static final String FLAGS = "_-0^#";
  private static final String TAKE_E = "cCxXyYnpPrRstTuzZ%";
  private static final String REFUSE_O = "aAcDFxXY";
  private static final int ABBREVIATION = 3;

  private final OffsetDateTime time;
  private final Zone zone;
  private final boolean daylight;
  private final ByteBuilder out;

  // The directive being expanded.
  private int pad;
  private int width;
  private boolean upper;
  private boolean swapCase;

  TimeWriter(OffsetDateTime time, Zone zone, boolean daylight, ByteBuilder out) {
    this.time = time;
    this.zone = zone;
    this.daylight = daylight;
    this.out = out;
  }

  void write(Str format) {
    int at = 0;
    while (at < format.length()) {
      if (format.at(at) == '%') {
        at = directive(format, at);
      } else {
        out.append(format.at(at++));
      }
    }
  }

  /** Expands the directive at a position and returns the position after it. */
  private int directive(Str format, int start) {
    int at = flagsAndWidth(format, start + 1);
    int modifier = format.peek(at);
    if (modifier == 'E' || modifier == 'O') {
      at++;
    }
    int letter = format.peek(at);
    int end = Math.min(at + 1, format.length());
    boolean refused =
        modifier == 'E'
            ? TAKE_E.indexOf(letter) < 0
            : modifier == 'O' && REFUSE_O.indexOf(letter) >= 0;
    int mark = out.length();
    if (refused || !(number(letter) || name(letter) || composite(letter))) {
      out.append(format.slice(start, end));
    }
    if (upper) {
      LetterCase.convert(out, mark, true, false);
    }
    out.insert(mark, pad == '0' ? '0' : ' ', width - (out.length() - mark));
    return end;
  }

  private int flagsAndWidth(Str format, int from) {
    pad = 0;
    width = 0;
    upper = false;
    swapCase = false;
    int at = from;
    for (; FLAGS.indexOf(format.peek(at)) >= 0; at++) {
      switch (format.at(at)) {
        case '^' -> upper = true;
        case '#' -> swapCase = true;
        default -> pad = format.at(at);
      }
    }
    for (; format.peek(at) >= '0' && format.peek(at) <= '9'; at++) {
      width = width * 10 + format.at(at) - '0';
      if (width > Conversion.MAX_SIZE) {
        throw new LimitException("a strftime width is larger than the limit of 100,000,000");
      }
    }
    return at;
  }

  private boolean number(int letter) {
    int clockHour = (time.getHour() + 11) % 12 + 1;
    switch (letter) {
      case 'C' -> digits(Math.floorDiv(time.getYear(), 100), 1, '0');
      case 'd' -> digits(time.getDayOfMonth(), 2, '0');
      case 'e' -> digits(time.getDayOfMonth(), 2, '_');
      case 'g' -> digits(Math.floorMod(time.get(IsoFields.WEEK_BASED_YEAR), 100), 2, '0');
      case 'G' -> digits(time.get(IsoFields.WEEK_BASED_YEAR), 1, '0');
      case 'H' -> digits(time.getHour(), 2, '0');
      case 'I' -> digits(clockHour, 2, '0');
      case 'j' -> digits(time.getDayOfYear(), 3, '0');
      case 'k' -> digits(time.getHour(), 2, '_');
      case 'l' -> digits(clockHour, 2, '_');
      case 'm' -> digits(time.getMonthValue(), 2, '0');
      case 'M' -> digits(time.getMinute(), 2, '0');
      case 's' -> Numbers.appendInteger(out, time.toEpochSecond());
      case 'S' -> digits(time.getSecond(), 2, '0');
      case 'u' -> digits(weekday(), 1, '0');
      case 'U' -> digits((time.getDayOfYear() + 6 - weekday() % 7) / 7, 2, '0');
      case 'V' -> digits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2, '0');
      case 'w' -> digits(weekday() % 7, 1, '0');
      case 'W' -> digits((time.getDayOfYear() + 7 - weekday()) / 7, 2, '0');
      case 'y' -> digits(Math.floorMod(time.getYear(), 100), 2, '0');
      case 'Y' -> digits(time.getYear(), 1, '0');
      case 'z' -> offset();
      default -> {
        return false;
      }
    }
    return true;
  }

  private int weekday() {
    return time.getDayOfWeek().getValue();
  }

  private void offset() {
    int minutes = time.getOffset().getTotalSeconds() / 60;
    out.append(minutes < 0 ? '-' : '+');
    width--;
    digits(Math.abs(minutes / 60 * 100 + minutes % 60), 4, '0');
  }

  private void digits(int value, int usualWidth, char usualPad) {
    int style = pad == 0 ? usualPad : pad;
    int mark = out.length();
    Numbers.appendInteger(out, value);
    int missing = Math.max(usualWidth, width) - (out.length() - mark);
    if (style == '0') {
      out.insert(value < 0 ? mark + 1 : mark, '0', missing);
    } else if (style == '_') {
      out.insert(mark, ' ', missing);
    }
  }

  private boolean name(int letter) {
    switch (letter) {
      case 'a' -> capitalized(time.getDayOfWeek().name().substring(0, ABBREVIATION));
      case 'A' -> capitalized(time.getDayOfWeek().name());
      case 'b', 'h' -> capitalized(time.getMonth().name().substring(0, ABBREVIATION));
      case 'B' -> capitalized(time.getMonth().name());
      case 'p', 'P' -> capitals(time.getHour() < 12 ? "AM" : "PM", swapCase || letter == 'P');
      case 'Z' -> capitals(zone.name(daylight), swapCase);
      case 'n' -> out.append('\n');
      case 't' -> out.append('\t');
      case '%' -> out.append('%');
      default -> {
        return false;
      }
    }
    return true;
  }

  private void capitalized(String name) {
    out.append(name.charAt(0));
    out.appendAscii(name.substring(1).toLowerCase(Locale.ROOT));
    upper |= swapCase;
  }

  private void capitals(String name, boolean lower) {
    out.appendAscii(lower ? name.toLowerCase(Locale.ROOT) : name);
    upper &= !lower;
  }

  private boolean composite(int letter) {
    String parts =
        switch (letter) {
          case 'c' -> "%a %b %e %H:%M:%S %Y";
          case 'D', 'x' -> "%m/%d/%y";
          case 'F' -> "%Y-%m-%d";
          case 'r' -> "%I:%M:%S %p";
          case 'R' -> "%H:%M";
          case 'T', 'X' -> "%H:%M:%S";
          default -> "";
        };
    new TimeWriter(time, zone, daylight, out).write(Str.of(parts));
    return !parts.isEmpty();
  }
}
