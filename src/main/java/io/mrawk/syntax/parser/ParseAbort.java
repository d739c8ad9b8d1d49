package io.mrawk.syntax.parser;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;

/** Ends a parse that cannot usefully go on. */
final class ParseAbort extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Problem problem;

  ParseAbort(Span span, String code, String message, String help) {
    super(message, null, false, false);
    problem = Problem.error(span, code, message, help);
  }
}
