package io.mrawk.runtime.stream;

import io.mrawk.runtime.SystemErrors;
import java.io.IOException;

/** A directory where a file was wanted. The JDK has no exception for that. */
public final class IsDirectoryException extends IOException {
  private static final long serialVersionUID = 1;

  IsDirectoryException() {
    super(SystemErrors.IS_DIRECTORY);
  }
}
