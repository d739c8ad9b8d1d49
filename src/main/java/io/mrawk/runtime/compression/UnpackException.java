package io.mrawk.runtime.compression;

import io.mrawk.runtime.SystemErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/** The rest of a compressed file cannot be had. The message says why, and leaves out the name. */
public final class UnpackException extends IOException {
  private static final long serialVersionUID = 1L;

  UnpackException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /**
   * What to throw for a decoder's failure. An interruption is no fault of the file's, and stays.
   */
  static IOException of(Compression format, Exception failure, boolean fileHasEnded) {
    if (failure instanceof UnpackException
        || failure instanceof InterruptedIOException
        || failure instanceof ClosedChannelException) {
      return (IOException) failure;
    }
    return new UnpackException(
        failure instanceof EOFException || fileHasEnded
            ? "the " + format.title + " data is cut short"
            : "the " + format.title + " data is damaged (" + SystemErrors.reason(failure) + ")",
        failure);
  }

  /** Bytes that start no member, at the start of the file or after a member. */
  static UnpackException ofOtherBytes(Compression format, boolean isAtStart) {
    return new UnpackException(
        isAtStart
            ? "it is not in " + format.title + " format, though its name ends in " + format.suffix
            : "other bytes follow the " + format.title + " data",
        null);
  }
}
