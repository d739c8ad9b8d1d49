package io.mrawk;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options of awk's command line, including those of gawk's that are refused by name. */
enum Option {
  FIELD_SEPARATOR('F', Use.VALUE),
  ASSIGN('v', Use.VALUE),
  FILE('f', Use.VALUE),
  SOURCE('e', Use.VALUE),
  INCLUDE('i', Use.VALUE),
  LOAD('l', Use.VALUE),
  EXEC('E', Use.VALUE),
  CHARACTERS_AS_BYTES('b', Use.FLAG),
  POSIX('P', Use.FLAG),
  MAWK(' ', Use.FLAG),
  SANDBOX('S', Use.FLAG),
  CSV('k', Use.FLAG),
  CSV_OUTPUT(' ', Use.FLAG),
  HEADER(' ', Use.FLAG),
  PRINT_HEADER(' ', Use.FLAG),
  SKIP_LINES(' ', Use.VALUE),
  JSONL(' ', Use.FLAG),
  SORTED_KEYS('t', Use.FLAG),
  INTERACTIVE(' ', Use.FLAG),
  THREADS(' ', Use.VALUE),
  PLAN(' ', Use.FLAG),
  MAX_BAD_RECORDS(' ', Use.VALUE),
  BAD_RECORDS(' ', Use.VALUE),
  DUMP_SYNTAX(' ', Use.FLAG),
  HELP('h', Use.FLAG),
  VERSION('V', Use.FLAG),

  // These ask gawk for what mrawk does anyway.
  RE_INTERVAL('r', Use.FLAG),
  OPTIMIZE('O', Use.FLAG),
  NO_OPTIMIZE('s', Use.FLAG),

  BIGNUM('M', Use.REFUSED),
  DEBUG('D', Use.REFUSED),
  DUMP_VARIABLES('d', Use.REFUSED),
  GEN_POT('g', Use.REFUSED),
  LINT('L', Use.REFUSED),
  NON_DECIMAL_DATA('n', Use.REFUSED),
  PRETTY_PRINT('o', Use.REFUSED),
  PROFILE('p', Use.REFUSED),
  TRACE('I', Use.REFUSED),
  TRADITIONAL('c', Use.REFUSED),
  USE_LC_NUMERIC('N', Use.REFUSED);

  enum Use {
    FLAG,
    VALUE,
    REFUSED
  }

  /** A space if it has only a long form. */
  final char letter;

  final Use use;

  Option(char letter, Use use) {
    this.letter = letter;
    this.use = use;
  }

  String longName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static @Nullable Option withLetter(int letter) {
    for (Option option : values()) {
      if (option.letter == letter && letter != ' ') {
        return option;
      }
    }
    return null;
  }

  /** By its whole long name, or by a start of it that no other option shares. */
  static @Nullable Option withName(String name) {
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
