package io.mrawk.regex;

import io.mrawk.text.Str;

/** Compiles regular expressions in gawk's dialect. */
public final class Regex {
  /** Pattern and subject are UTF-8 characters and not bytes. */
  public static final int UTF8 = 1;

  public static final int IGNORE_CASE = 2;

  /** GNU's operators, such as {@code \y} and {@code \w}, are plain letters. */
  public static final int POSIX = 4;

  /** Braces are plain characters, as in mawk. */
  public static final int NO_INTERVALS = 8;

  private Regex() {}

  /**
   * Checks a pattern before its locale is known.
   *
   * @throws RegexException if it is malformed or too big
   */
  public static void validate(Str pattern) {
    new PatternParser(pattern, 0).parse();
  }

  /**
   * Parses a pattern in which awk's escapes are still unexpanded. The matcher calls the checkpoint
   * during slow work, and that may throw to cancel it.
   *
   * @throws RegexException if the pattern is malformed or too big
   */
  public static Matcher compile(Str pattern, int flags, Runnable checkpoint) {
    PatternParser parser = new PatternParser(pattern, flags);
    return new Matcher(parser.parse(), parser.groupCount, flags, new WorkMeter(checkpoint));
  }
}
