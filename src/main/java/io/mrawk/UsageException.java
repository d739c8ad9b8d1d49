package io.mrawk;

import io.mrawk.run.Failure;

/** An argument list that awk cannot make sense of. */
public final class UsageException extends AwkException {
  private static final long serialVersionUID = 1;

  UsageException(Failure failure) {
    super(failure);
  }

  /** Whether the cause is an option that another awk has and this one leaves out. */
  public boolean isUnsupported() {
    return failure.isUnsupported;
  }
}
