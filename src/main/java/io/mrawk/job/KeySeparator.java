package io.mrawk.job;

import io.mrawk.syntax.Escapes;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.regex.Pattern;

/**
 * The one setting for the character that parts the fields of a job's keys. It takes an escape,
 * because settings travel as XML, which cannot hold a character such as Hive's {@code \001}.
 */
public final class KeySeparator {
  public static final String SETTING = "mrawk.key.separator";

  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(t|[01]?[0-7]{1,2}|(x|u00)\\p{XDigit}{2})");

  private KeySeparator() {}

  /**
   * The character that a value of the setting stands for.
   *
   * @throws IllegalArgumentException with a message for the job's author, if there is none
   */
  static String decode(String written) {
    String separator = written;
    if (ESCAPE.matcher(written).matches()) {
      separator = Escapes.replace(Str.of(written.replace("u00", "x")), Language.GAWK).toString();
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
