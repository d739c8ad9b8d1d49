package io.mrawk.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The options of a run. The command line, its help and the embedding API all go by this table. It
 * ends with those of gawk's that are refused by name.
 */
public enum Option {
  FILE('f', "SCRIPT", "read the program from a file; may be repeated"),
  SOURCE('e', "TEXT", "add this text to the program"),
  INCLUDE('i', "SCRIPT", "add a library from AWKPATH, once; -i inplace edits each input file"),
  LOAD('l', "NAME", "add an extension: filefuncs, fnmatch, intdiv, ordchr, readfile or time"),
  EXEC('E', "SCRIPT", "as -f, and all later words are files"),
  FIELD_SEPARATOR('F', "FS", "split fields at FS"),
  ASSIGN('v', "NAME=VALUE", "set a variable before BEGIN"),
  /** Its value is the delimiter. */
  CSV('k', "", "read comma-separated values; -F gives another delimiter"),
  HEADER(' ', "", "take column names from each file's first record: $\"name\""),
  PRINT_HEADER(' ', "", "as --header, and print the names of the printed columns once"),
  SKIP_LINES(' ', Option.NUMBER, "pass over the first N lines of each file, such as a title"),
  COMMENT(' ', "TEXT", "pass over the lines that start with TEXT"),
  RAGGED(' ', "", "under --header, accept rows with more or fewer values than names"),
  BACKSLASH_ESCAPES(' ', "", "under --csv, take \\\" for a quote and \\, for a comma"),
  CSV_OUTPUT(' ', "", "print comma-separated values, quoted where needed"),
  JSONL(' ', "", "read each JSON value as a record: $\"user\", $\"tags.2\""),
  RECURSIVE(' ', "", "read the files in folders, in order of name, except _* and .*"),

  CHARACTERS_AS_BYTES('b', "", "count bytes, even in a UTF-8 locale"),
  INTERACTIVE(' ', "", "write output after every statement"),
  SORTED_KEYS('t', "", "run for (key in array) in ascending order"),
  POSIX('P', "", "turn gawk's extensions off"),
  MAWK(' ', "", "follow mawk's rules, as a job's mawk command does"),
  SANDBOX('S', "", "no commands, no ENVIRON, and no files but those named here"),
  MAX_BAD_RECORDS(' ', Option.NUMBER, "set aside up to N records on which the script fails"),
  BAD_RECORDS(' ', "FILE", "write them there, in place of standard error"),
  THREADS(' ', Option.NUMBER, "use N threads for a large file, in place of one for each core"),
  PROFILE('p', "", "show each line's count and share of the time; --profile=FILE saves it"),
  NO_PROGRESS(' ', "", "show no progress line on the terminal"),
  PLAN(' ', "", "say whether the script can use several threads, and stop"),
  DUMP_SYNTAX(' ', "", "print the syntax tree and stop"),
  HELP('h', "", "print this text"),
  VERSION('V', "", "print the version"),
  // These ask gawk for what mrawk does anyway.
  RE_INTERVAL('r', "", ""),
  OPTIMIZE('O', "", ""),
  NO_OPTIMIZE('s', "", ""),

  BIGNUM('M'),
  DEBUG('D'),
  DUMP_VARIABLES('d'),
  GEN_POT('g'),
  LINT('L'),
  NON_DECIMAL_DATA('n'),
  PRETTY_PRINT('o'),

  TRACE('I'),
  TRADITIONAL('c'),
  USE_LC_NUMERIC('N');

  /** The {@link #valueName} of an option that takes a whole number. */
  public static final String NUMBER = "N";

  /** A space if it has only a long form. */
  public final char letter;

  /** What the help calls its value; empty if it takes none. */
  public final String valueName;

  /** Empty if the help leaves it out, and null if it is refused. */
  public final @Nullable String help;

  Option(char letter) {
    this(letter, "", null);
  }

  Option(char letter, String valueName, @Nullable String help) {
    this.letter = letter;
    this.valueName = valueName;
    this.help = help;
  }

  public boolean takesValue() {
    return !valueName.isEmpty();
  }

  public String longName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static @Nullable Option withLetter(int letter) {
    for (Option option : values()) {
      if (option.letter == letter && letter != ' ') {
        return option;
      }
    }
    return null;
  }

  /** By its whole long name, or by a start of it that no other option shares. */
  public static @Nullable Option withName(String name) {
    List<Option> candidates = new ArrayList<>();
    for (Option option : values()) {
      if (option.longName().equals(name)) {
        return option;
      }
      if (option.longName().startsWith(name)) {
        candidates.add(option);
      }
    }
    return candidates.size() == 1 ? candidates.get(0) : null;
  }
}
