package io.mrawk.check;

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
record Template(String text, List<Expression> holes) {
  /** A noncharacter, so that no real text has it. */
  static final String HOLE = Character.toString(0xFFFF);

  static Template of(String text) {
    return new Template(text.replace(HOLE, "?"), List.of());
  }

  static Template unknown(Expression expression) {
    return new Template(HOLE, List.of(expression));
  }

  static Template join(List<Template> parts) {
    return new Template(
        parts.stream().map(Template::text).collect(Collectors.joining()),
        parts.stream().flatMap(part -> part.holes.stream()).toList());
  }

  /** The pieces between a separator's known occurrences. */
  List<Template> split(String separator) {
    List<Template> pieces = new ArrayList<>();
    int first = 0;
    for (String piece : text.split(Pattern.quote(separator), -1)) {
      int count = piece.length() - piece.replace(HOLE, "").length();
      pieces.add(new Template(piece, holes.subList(first, first + count)));
      first += count;
    }
    return pieces;
  }

  /** The known text alone. */
  String literal() {
    return text.replace(HOLE, "");
  }
}
