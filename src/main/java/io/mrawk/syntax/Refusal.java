package io.mrawk.syntax;

/** Ends a parse that has gone past a limit. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Problem problem;

  Refusal(Span span, String message, String help) {
    super(message, null, false, false);
    this.problem = Problem.error(span, ErrorCodes.LIMIT, message, help);
  }
}
