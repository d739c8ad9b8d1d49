package io.mrawk.runtime.compression;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rest of a compressed file cannot be had. The message says why, and leaves out the name. */
public final class UnpackException extends IOException {
  private static final long serialVersionUID = 1L;

  UnpackException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
