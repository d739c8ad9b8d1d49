package io.mrawk.runtime;

import io.mrawk.text.Str;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that one run has been given, each with its last value. */
public final class Options {
  /** The header, for input that does not start with one. */
  public @Nullable Str headerLine;

  /** The same, already split. */
  public @Nullable List<Str> columnNames;

  private final Map<Option, String> given = new HashMap<>();

  public Options copy() {
    Options copy = new Options();
    copy.given.putAll(given);
    return copy;
  }

  public boolean has(Option option) {
    return given.containsKey(option);
  }

  /** Empty if the option is not given. */
  public String value(Option option) {
    return given.getOrDefault(option, "");
  }

  /** 0 if the option is not given. */
  public int number(Option option) {
    return has(option) ? Integer.parseInt(value(option)) : 0;
  }

  public void set(Option option) {
    set(option, "");
  }

  /**
   * Gives an option, and with it what it implies.
   *
   * @throws IllegalArgumentException if the option cannot take the value
   */
  public void set(Option option, String value) {
    int least = option == Option.THREADS ? 1 : 0;
    if (option.valueName.equals(Option.NUMBER) && !isAtLeast(least, value)) {
      throw new IllegalArgumentException(
          "--"
              + option.longName()
              + " takes a number from "
              + least
              + " up, not \""
              + value
              + "\"");
    }
    if (option == Option.CSV
        && (value.codePointCount(0, value.length()) != 1 || "\"\r\n".contains(value))) {
      throw new IllegalArgumentException(
          "with --csv, -F takes one character that is no quote or line end, not \"" + value + "\"");
    }
    given.put(option, value);
    switch (option) {
      case PRINT_HEADER -> set(Option.HEADER);
      case MAWK -> set(Option.CHARACTERS_AS_BYTES);
      case CSV -> given.remove(Option.JSONL);
      default -> {}
    }
  }

  private static boolean isAtLeast(int least, String number) {
    try {
      return Integer.parseInt(number) >= least;
    } catch (NumberFormatException e) {
      return false;
    }
  }
}
