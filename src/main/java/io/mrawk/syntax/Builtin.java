package io.mrawk.syntax;

import io.mrawk.text.Language;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The built-in functions, and how many arguments each takes. */
public enum Builtin {
  ATAN2(2, 2, true),
  CLOSE(1, 2, true),
  COS(1, 1, true),
  EXP(1, 1, true),
  FFLUSH(0, 1, true),
  GSUB(2, 3, true),
  INDEX(2, 2, true),
  INT(1, 1, true),
  LENGTH(0, 1, true),
  LOG(1, 1, true),
  MATCH(2, 3, true),
  RAND(0, 0, true),
  SIN(1, 1, true),
  SPLIT(2, 4, true),
  SPRINTF(1, Integer.MAX_VALUE, true),
  SQRT(1, 1, true),
  SRAND(0, 1, true),
  SUB(2, 3, true),
  SUBSTR(2, 3, true),
  SYSTEM(1, 1, true),
  TOLOWER(1, 1, true),
  TOUPPER(1, 1, true),

  AND(2, Integer.MAX_VALUE, false),
  ASORT(1, 3, false),
  ASORTI(1, 3, false),
  BINDTEXTDOMAIN(1, 2, false),
  COMPL(1, 1, false),
  DCGETTEXT(1, 3, false),
  DCNGETTEXT(3, 5, false),
  GENSUB(3, 4, false),
  ISARRAY(1, 1, false),
  LSHIFT(2, 2, false),
  MKBOOL(1, 1, false),
  MKTIME(1, 2, false),
  OR(2, Integer.MAX_VALUE, false),
  PATSPLIT(2, 4, false),
  RSHIFT(2, 2, false),
  STRFTIME(0, 3, false),
  STRTONUM(1, 1, false),
  SYSTIME(0, 0, false),
  TYPEOF(1, 2, false),
  XOR(2, Integer.MAX_VALUE, false);

  private final int fewestArguments;
  private final int mostArguments;
  private final boolean posix;
  private final String word = name().toLowerCase(Locale.ROOT);

  Builtin(int fewestArguments, int mostArguments, boolean posix) {
    this.fewestArguments = fewestArguments;
    this.mostArguments = mostArguments;
    this.posix = posix;
  }

  public static @Nullable Builtin named(String word) {
    for (Builtin builtin : values()) {
      if (builtin.word.equals(word)) {
        return builtin;
      }
    }
    return null;
  }

  /** The name as a script writes it. */
  public String word() {
    return word;
  }

  public int fewestArguments() {
    return fewestArguments;
  }

  public int mostArguments() {
    return mostArguments;
  }

  public boolean isPosix() {
    return posix;
  }

  /** Whether a language has the function other than as an extension of gawk's. */
  boolean isStandardIn(Language language) {
    return posix
        || (language == Language.MAWK && (this == MKTIME || this == STRFTIME || this == SYSTIME));
  }
}
