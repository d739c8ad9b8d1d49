package io.mrawk.eval;

/** What the builders have met in a program. It is settled once the program is built. */
final class Census {
  int regexes;
  int ranges;

  /** The highest field that the script names by number; the most possible if it uses others. */
  int lastField;

  /** Expressions that may print, flush, close, or change how printing is done. */
  int effects;

  boolean writesFilesOrRunsCommands;
}
