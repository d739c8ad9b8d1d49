package io.mrawk.syntax;

/** Ends a parse that cannot usefully go on. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Problem problem;

  Refusal(Problem problem) {
    super(problem.message(), null, false, false);
    this.problem = problem;
  }

  static Refusal overLimit(Span span, String message, String help) {
    return new Refusal(Problem.error(span, ErrorCodes.LIMIT, message, help));
  }
}
