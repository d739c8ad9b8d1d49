package io.mrawk.job;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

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

  /** A run of characters between separators; {@code start} and {@code end} include its quotes. */
  private record Piece(String text, int start, int end) {
    boolean isQuoted() {
      return end - start > text.length();
    }

    boolean touches(Piece next) {
      return end == next.start;
    }
  }

  /** The words that a forked command would receive. */
  public static List<String> split(String command) {
    return pieces(command).stream().map(Piece::text).filter(text -> !text.isEmpty()).toList();
  }

  /** The cause and the repair, if an awk command is quoted in a way that only a shell can read. */
  public static Optional<String> misquoting(String command) {
    List<Piece> pieces = pieces(command);
    for (int i = 1; i < pieces.size(); i++) {
      Optional<String> fault = misquoting(command, pieces.get(i - 1), pieces.get(i));
      if (fault.isPresent()) {
        return fault;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> misquoting(String command, Piece left, Piece right) {
    String written = command.substring(left.start, right.end);
    if (right.text.isEmpty()) {
      return left.text.equals("-F")
          ? Optional.of(
              "Streaming drops empty words, so in "
                  + written
                  + " the next word becomes the separator; write -v FS= instead")
          : Optional.empty();
    }
    if (!left.touches(right)) {
      return Optional.empty();
    }
    if (!left.isQuoted() && left.text.matches("(?!-F)(-v|--[\\w-]+=?)?[\\w:-]*=")) {
      char quote = command.charAt(right.start);
      return Optional.of(
          "%s%s becomes the two words %s and %s; quote the whole word: %c%s%s%c"
              .formatted(
                  CAUSE, written, left.text, right.text, quote, left.text, right.text, quote));
    }
    if (left.isQuoted() && left.text.endsWith("\\") && !left.text.endsWith("\\\\")) {
      return Optional.of(
          CAUSE
              + "a backslash does not protect the quote in "
              + written
              + "; put the other kind of quote around the program, or ship it and use -f");
    }
    return Optional.empty();
  }

  private static List<Piece> pieces(String command) {
    return PIECE
        .matcher(command)
        .results()
        .map(found -> new Piece(textOf(found), found.start(), found.end()))
        .toList();
  }

  private static String textOf(MatchResult piece) {
    return piece.group(piece.start(1) >= 0 ? 1 : piece.start(2) >= 0 ? 2 : 0);
  }
}
