package io.mrawk.text;

/** A script or its data went past a documented limit, which the message names. */
public final class LimitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public LimitException(String message) {
    super(message, null, false, false);
  }
}
