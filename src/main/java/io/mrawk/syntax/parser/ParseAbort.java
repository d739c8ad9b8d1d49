package io.mrawk.syntax.parser;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;

/** Ends a parse that cannot usefully go on. */
final class ParseAbort extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Problem problem;

  ParseAbort(Problem problem) {
    super(problem.message(), null, false, false);
    this.problem = problem;
  }

  static ParseAbort overLimit(Span span, String message, String help) {
    return new ParseAbort(Problem.error(span, ErrorCodes.LIMIT, message, help));
  }
}
