package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Text as far as it is known before the script runs.
 *
 * @param text has a {@link #HOLE} in place of each part that is not
 * @param holes the expression behind each, in order
 */
public record TextTemplate(String text, List<Expression> holes) {
  /** A noncharacter, so that no real text has it. */
  public static final String HOLE = Character.toString(0xFFFF);

  static TextTemplate of(String text) {
    return new TextTemplate(text.replace(HOLE, "?"), List.of());
  }

  public static TextTemplate unknown(Expression expression) {
    return new TextTemplate(HOLE, List.of(expression));
  }

  public static TextTemplate join(List<TextTemplate> parts) {
    return new TextTemplate(
        parts.stream().map(TextTemplate::text).collect(Collectors.joining()),
        parts.stream().flatMap(part -> part.holes.stream()).toList());
  }

  /** The pieces between a separator's known occurrences. */
  public List<TextTemplate> split(String separator) {
    List<TextTemplate> pieces = new ArrayList<>();
    int first = 0;
    for (String piece : text.split(Pattern.quote(separator), -1)) {
      int count = holesIn(piece);
      pieces.add(new TextTemplate(piece, holes.subList(first, first + count)));
      first += count;
    }
    return pieces;
  }

  static int holesIn(String text) {
    return text.length() - text.replace(HOLE, "").length();
  }

  /** The known text alone. */
  public String literal() {
    return text.replace(HOLE, "");
  }
}
