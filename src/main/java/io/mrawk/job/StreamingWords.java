package io.mrawk.job;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop Streaming's way of splitting a command into words. It is no shell: a quote ends a word,
 * empty words vanish, only a space separates, and a backslash is an ordinary character.
 */
public final class StreamingWords {
  private static final String CAUSE = "Streaming is no shell and ends a word at every quote, so ";

  /**
   * Text in single quotes, in double quotes, or in none. An open quote runs to the command's end.
   */
  private static final Pattern PIECE = Pattern.compile("'([^']*)'?|\"([^\"]*)\"?|[^ '\"]+");

  private StreamingWords() {}

  /** The words that a forked command would receive. */
  public static List<String> split(String command) {
    return PIECE
        .matcher(command)
        .results()
        .map(StreamingWords::textOf)
        .filter(text -> !text.isEmpty())
        .toList();
  }

  /** The cause and the repair, if an awk command is quoted in a way that only a shell can read. */
  public static Optional<String> misquoting(String command) {
    List<MatchResult> pieces = PIECE.matcher(command).results().toList();
    return IntStream.range(1, pieces.size())
        .mapToObj(i -> misquoting(command, pieces.get(i - 1), pieces.get(i)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static @Nullable String misquoting(String command, MatchResult first, MatchResult next) {
    String written = command.substring(first.start(), next.end());
    String left = textOf(first);
    String right = textOf(next);
    if (right.isEmpty() && left.equals("-F")) {
      return "Streaming drops empty words, so in %s the next word becomes the separator; write -v FS= instead"
          .formatted(written);
    } else if (right.isEmpty() || first.end() != next.start()) {
      return null;
    }
    boolean isQuoted = !left.equals(first.group());
    if (!isQuoted && left.matches("(?!-F)(-v|--[\\w-]+=?)?[\\w:-]*=")) {
      char quote = command.charAt(next.start());
      return "%s%s becomes the two words %s and %s; quote the whole word: %s"
          .formatted(CAUSE, written, left, right, quote + left + right + quote);
    }
    return isQuoted && left.endsWith("\\") && !left.endsWith("\\\\")
        ? "%sa backslash does not protect the quote in %s; put the other kind of quote around the program, or ship it and use -f"
            .formatted(CAUSE, written)
        : null;
  }

  private static String textOf(MatchResult piece) {
    return piece.group(piece.start(1) >= 0 ? 1 : piece.start(2) >= 0 ? 2 : 0);
  }
}
