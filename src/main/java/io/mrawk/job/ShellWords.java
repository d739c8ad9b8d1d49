package io.mrawk.job;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Words quoted as for a shell, with no expansion and no operators: the form of a job's settings.
 */
public final class ShellWords {
  private ShellWords() {}

  /**
   * Splits at blanks, honouring {@code '...'}, {@code "..."}, {@code $'...'} and backslashes.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static List<String> split(String text) {
    return ShellScanner.words(text);
  }

  /** The text that {@link #split} turns back into {@code words}; it has no control characters. */
  public static String join(List<String> words) {
    return words.stream().map(ShellWords::printable).collect(Collectors.joining(" "));
  }

  /** One word as any POSIX shell reads it. */
  public static String quote(String word) {
    return word.matches("[\\w./=,:+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  // A job's settings travel as XML, which cannot hold most control characters.
  private static String printable(String word) {
    if (word.chars().noneMatch(c -> c < ' ')) {
      return quote(word);
    }
    StringBuilder quoted = new StringBuilder("$'");
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c < ' ' || c == '\'' || c == '\\') {
        quoted.append("\\%03o".formatted((int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }
}
