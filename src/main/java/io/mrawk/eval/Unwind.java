package io.mrawk.eval;

/** Carries {@code next}, {@code nextfile} or {@code exit} out through an expression. */
final class Unwind extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Flow flow;

  Unwind(Flow flow) {
    super(null, null, false, false);
    this.flow = flow;
  }
}
