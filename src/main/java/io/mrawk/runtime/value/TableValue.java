package io.mrawk.runtime.value;

import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Input from a named column. Unlike other input it is never misread in silence: a number that is
 * written for people is refused as a number, and a long whole number compares with all its digits.
 */
public final class TableValue extends InputStr {
  public TableValue(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  /** Throws if the text, which is not a number to awk, would be one to a person. */
  public void requireNoWrittenNumber() {
    // Text mostly starts with a letter, and then the patterns need not even be loaded.
    if (!isEmpty() && (at(0) <= '9' || at(0) > 'z') && WrittenNumbers.isMisread(toString())) {
      throw new LimitException(
          "\""
              + this
              + "\" is used as a number, but awk would misread it; first leave only its digits, point and minus sign,"
              + " as gsub(/,/, \"\", $\"name\") does for 1,250.50 and sub(/,/, \".\", $\"name\") for 12,5");
    }
  }

  /** Orders two numbers that are equal as doubles, by their digits if either is of this class. */
  public static int compareExactly(Object left, Object right) {
    if ((left instanceof TableValue || right instanceof TableValue)
        && left instanceof InputStr
        && right instanceof InputStr) {
      try {
        return new BigDecimal(left.toString().trim())
            .compareTo(new BigDecimal(right.toString().trim()));
      } catch (NumberFormatException infinite) {
        return 0;
      }
    }
    return 0;
  }

  private static final class WrittenNumbers {
    private static final int LONGEST = 40;

    /** Digits in groups, with any currency, and a sign before, after or around them. */
    private static final Pattern WRITTEN =
        Pattern.compile(
            "[-+\u2212\uFF0D(\\p{Sc}\\h]*\\p{Nd}+([,.'\uFF0C\uFF0E\u066B\\h]\\p{Nd}+)*[-%)\\p{Sc}\\h]*");

    /** A number before a unit is read rightly, and a date or version with points is no number. */
    private static final Pattern HARMLESS =
        Pattern.compile(" *[-+]?\\d+(\\.\\d+)?[%\\p{Sc}\\h]*|(?!\\d{1,3}(\\.\\d{3})+$)[\\d.]*");

    private WrittenNumbers() {}

    static boolean isMisread(String text) {
      return text.length() <= LONGEST
          && WRITTEN.matcher(text).matches()
          && !HARMLESS.matcher(text).matches();
    }
  }

  /** A number whose value is known beside its text. */
  public static TableValue of(Str text, double number) {
    TableValue value = new TableValue(text.bytes, text.start, text.end);
    value.parsed = Double.doubleToLongBits(number) ^ MASK;
    return value;
  }
}
