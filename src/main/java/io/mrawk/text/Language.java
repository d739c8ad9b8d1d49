package io.mrawk.text;

/** Whose rules a script follows where awks disagree. */
public enum Language {
  GAWK,
  /** gawk with its extensions off. */
  POSIX,
  /** mawk 1.3.4 of January 2020, which Debian 12 has. */
  MAWK
}
