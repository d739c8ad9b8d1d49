package io.mrawk.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Hadoop Streaming's way of splitting a command into words. It is no shell: a quote ends a word,
 * empty words vanish, only a space separates, and a backslash is an ordinary character.
 */
public final class StreamingWords {
  private static final String CAUSE = "Streaming is no shell and ends a word at every quote, so ";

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
    List<Piece> pieces = new ArrayList<>();
    int at = 0;
    while (at < command.length()) {
      if (command.charAt(at) == ' ') {
        at++;
      } else {
        Piece piece = isQuote(command.charAt(at)) ? quoted(command, at) : bare(command, at);
        pieces.add(piece);
        at = piece.end;
      }
    }
    return pieces;
  }

  private static Piece quoted(String command, int start) {
    int close = command.indexOf(command.charAt(start), start + 1);
    return close < 0
        ? new Piece(command.substring(start + 1), start, command.length())
        : new Piece(command.substring(start + 1, close), start, close + 1);
  }

  private static Piece bare(String command, int start) {
    int end = start;
    while (end < command.length() && command.charAt(end) != ' ' && !isQuote(command.charAt(end))) {
      end++;
    }
    return new Piece(command.substring(start, end), start, end);
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"';
  }
}
