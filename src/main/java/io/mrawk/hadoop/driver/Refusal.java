package io.mrawk.hadoop.driver;

/** Stops a job before it is submitted, with a message that gives the cause and the repair. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String message) {
    super(message, null, false, false);
  }
}
