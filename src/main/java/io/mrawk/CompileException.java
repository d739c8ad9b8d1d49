package io.mrawk;

import io.mrawk.run.Failure;

/** A script that cannot be read or cannot run. */
public final class CompileException extends AwkException {
  private static final long serialVersionUID = 1;

  private final boolean unsupported;

  CompileException(Failure failure) {
    super(failure);
    unsupported = failure.isUnsupported();
  }

  /** Whether the script needs what is left out: a gawk extension to load, say, or mawk itself. */
  public boolean isUnsupported() {
    return unsupported;
  }
}
