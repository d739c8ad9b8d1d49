package io.mrawk.runtime;

import io.mrawk.text.Str;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /**
   * The options that a value of INPUTMODE gives, such as {@code csv separator=; header}.
   *
   * @throws IllegalArgumentException if a word of it is unknown
   */
  public static Options ofInputMode(String mode) {
    Options options = new Options();
    for (String word : mode.trim().split(" +", -1)) {
      String[] parts = word.split("=", 2);
      String value = parts.length > 1 ? parts[1] : "";
      switch (parts[0]) {
        case "text" -> {}
        case "csv", "tsv" -> options.set(Option.CSV, parts[0].equals("csv") ? "," : "\t");
        case "separator" -> options.set(Option.CSV, value);
        case "jsonl", "header", "skip-lines", "comment", "ragged", "backslash-escapes" ->
            options.set(Objects.requireNonNull(Option.withName(parts[0])), value);
        default ->
            throw new IllegalArgumentException(
                "it has \""
                    + word
                    + "\", but takes text, csv, tsv or jsonl, and then header, ragged, backslash-escapes, separator=C, comment=TEXT or skip-lines=N");
      }
    }
    options.requireConsistent();
    return options;
  }

  /** Throws IllegalArgumentException if two options exclude each other. */
  public void requireConsistent() {
    if (has(Option.JSONL) && (has(Option.CSV) || has(Option.HEADER))) {
      throw new IllegalArgumentException(
          "--jsonl cannot go with --csv or --header; to write CSV, use --csv-output");
    }
    if (has(Option.BACKSLASH_ESCAPES) && !has(Option.CSV)) {
      throw new IllegalArgumentException("--backslash-escapes needs --csv");
    }
  }

  public void remove(Option option) {
    given.remove(option);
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
    if (option == Option.COMMENT && value.isEmpty()) {
      throw new IllegalArgumentException("--comment takes the text that starts a comment");
    }
    given.put(option, value);
    switch (option) {
      case PRINT_HEADER -> set(Option.HEADER);
      case MAWK -> set(Option.CHARACTERS_AS_BYTES);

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
