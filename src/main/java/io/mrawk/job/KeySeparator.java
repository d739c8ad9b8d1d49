package io.mrawk.job;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one setting for the character that parts the fields of a job's keys. It takes an escape,
 * because settings travel as XML, which cannot hold a character such as Hive's {@code \001}.
 */
public final class KeySeparator {
  public static final String SETTING = "mrawk.key.separator";

  private static final Pattern NUMBERED =
      Pattern.compile("\\\\(?:([0-7]{1,3})|(?:x|u00)(\\p{XDigit}{2}))");

  private KeySeparator() {}

  /**
   * The character that a value of the setting stands for.
   *
   * @throws IllegalArgumentException with a message for the job's author, if there is none
   */
  static String decode(String written) {
    String separator = written.equals("\\t") ? "\t" : written;
    Matcher number = NUMBERED.matcher(written);
    if (number.matches()) {
      int code =
          number.group(1) != null
              ? Integer.parseInt(number.group(1), 8)
              : Integer.parseInt(number.group(2), 16);
      separator = String.valueOf((char) code);
    }
    // Hadoop's key-field classes step over one byte after each field, whatever the separator.
    if (!separator.matches("[\\p{ASCII}&&[^\n\r]]")) {
      throw new IllegalArgumentException(
          "%s takes one ASCII character other than a line end, or a quoted escape such as '\\001', not '%s'"
              .formatted(SETTING, written));
    }
    return separator;
  }

  /** Whether Hadoop's own settings can hold the text. */
  public static boolean fitsXml(String text) {
    return text.chars().allMatch(c -> c >= ' ' || "\t\n\r".indexOf(c) >= 0);
  }
}
