package io.mrawk;

import io.mrawk.run.Failure;

/** A script that cannot be read or cannot run. */
public final class CompileException extends AwkException {
  private static final long serialVersionUID = 1;

  CompileException(Failure failure) {
    super(failure);
  }

  /** Whether the script needs what is left out: a gawk extension to load, say, or mawk itself. */
  public boolean isUnsupported() {
    return failure.isUnsupported;
  }
}
