package io.mrawk.hadoop.client;

/** Stops a job before it is submitted, with a message that gives the cause and the repair. */
public final class JobRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public JobRefusal(String message) {
    super(message, null, false, false);
  }
}
