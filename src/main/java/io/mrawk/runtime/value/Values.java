package io.mrawk.runtime.value;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts and compares scalars, each given as an object and the number beside it. */
public final class Values {
  private Values() {}

  public static double number(Object value, double number, Language language) {
    if (value instanceof Str text) {
      return number(text, language);
    }
    return isNumber(value) ? number : 0;
  }

  private static double number(Str text, Language language) {
    if (text instanceof InputStr input && input.looksNumeric(language)) {
      return input.whole(language);
    }
    if (text instanceof TableValue column) {
      column.requireNoWrittenNumber();
    }
    return Numbers.parse(text.bytes, text.start, text.end, language);
  }

  public static boolean isNumber(Object value) {
    return value == Tag.NUMBER || value == Tag.BOOLEAN;
  }

  public static boolean truth(Object value, double number, Language language) {
    if (value instanceof InputStr input && input.looksNumeric(language)) {
      return input.whole(language) != 0;
    }
    return value instanceof Str text ? !text.isEmpty() : isNumber(value) && number != 0;
  }

  public static Str text(Object value, double number, NumberFormat format, ByteBuilder scratch) {
    if (value instanceof Str text) {
      return text;
    }
    int mark = scratch.length();
    append(scratch, value, number, format);
    return scratch.take(mark);
  }

  public static void append(ByteBuilder out, Object value, double number, NumberFormat format) {
    if (value instanceof Str text) {
      out.append(text);
    } else if (isNumber(value)) {
      format.append(out, number);
    }
  }

  /** Whether the value compares as a number with another such value. */
  public static boolean isNumeric(Object value, Language language) {
    return value instanceof InputStr input ? input.looksNumeric(language) : value instanceof Tag;
  }

  /** The word that {@code typeof} gives. */
  public static String typeName(Object value) {
    if (value instanceof Tag tag) {
      return switch (tag) {
        case NUMBER -> "number";
        case BOOLEAN -> "number|bool";
        case UNSET -> "unassigned";
        case UNTYPED -> "untyped";
      };
    }
    if (value instanceof AwkArray) {
      return "array";
    }
    return value instanceof RegexStr
        ? "regexp"
        : isNumeric(value, Language.GAWK) ? "strnum" : "string";
  }

  /** An equal value that has no slice of a buffer. An array is changed in place. */
  public static Object copiedOutOf(byte[] buffer, Object value) {
    if (value instanceof AwkArray array) {
      array.copyOutOf(buffer);
    }
    return value instanceof Str text && text.bytes == buffer ? text.copy() : value;
  }

  static List<AwkArray> arraysAmong(@Nullable Object[] values) {
    List<AwkArray> found = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof AwkArray array) {
        found.add(array);
      }
    }
    return found;
  }
}
