package io.mrawk;

import org.jspecify.annotations.Nullable;

/** A mistake in a command line, a script or its input. The message is ready to show to a user. */
public abstract class AwkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AwkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
