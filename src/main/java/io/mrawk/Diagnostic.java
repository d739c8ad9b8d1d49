package io.mrawk;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.io.Serializable;
import java.util.Objects;

/**
 * One mistake, in parts. The exception's message has the same ready to show.
 *
 * @param message what is wrong, without the place
 * @param source the script's name; empty if the mistake has no place in a script
 * @param line counted from 1; 0 if there is no place
 * @param column counted in characters from 1; 0 if there is no place
 * @param code such as AWK1001 for a mistake in a script's text; otherwise empty
 * @param help how to repair it; may be empty
 */
public record Diagnostic(
    String message, String source, int line, int column, String code, String help)
    implements Serializable {

  static Diagnostic of(Problem problem) {
    Span span = problem.span();
    String help = Objects.requireNonNullElse(problem.help(), "");
    return new Diagnostic(
        problem.message(), span.source().name(), span.line(), span.column(), problem.code(), help);
  }
}
