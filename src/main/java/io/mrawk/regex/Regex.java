package io.mrawk.regex;

import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;

/** A parsed regular expression in gawk's dialect. Immutable; each run makes its own matcher. */
public final class Regex {
  /** Pattern and subject are UTF-8 characters and not bytes. */
  public static final int UTF8 = 1;

  public static final int IGNORE_CASE = 2;

  /** GNU's operators, such as {@code \y} and {@code \w}, are plain letters. */
  public static final int POSIX = 4;

  /** Braces are plain characters, as in mawk. */
  public static final int NO_INTERVALS = 8;

  private static final int BYTES_PER_PATTERN_BYTE = 32;

  private final PatternNode root;
  private final int groupCount;
  private final int flags;

  private Regex(Str pattern, int flags) {
    PatternParser parser = new PatternParser(pattern, flags);
    this.root = parser.parse();
    this.groupCount = parser.groupCount();
    this.flags = flags;
  }

  /**
   * Checks a pattern before its locale is known.
   *
   * @throws RegexException if it is malformed or too big
   */
  public static void validate(Str pattern) {
    compile(pattern, 0);
  }

  /**
   * Parses a pattern in which awk's escapes are still unexpanded.
   *
   * @throws RegexException if it is malformed or too big
   */
  public static Regex compile(Str pattern, int flags) {
    MemoryLimit.claim((long) BYTES_PER_PATTERN_BYTE * pattern.length());
    return new Regex(pattern, flags);
  }

  /** Makes a matcher that calls the checkpoint during slow work; it may throw to cancel. */
  public Matcher matcher(Runnable checkpoint) {
    return new Matcher(root, groupCount, flags, new WorkMeter(checkpoint));
  }
}
