package io.mrawk.format.parquet;

import io.mrawk.runtime.Fault;
import io.mrawk.text.LimitException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A file's bytes break Parquet's rules. */
final class Damage extends RuntimeException {
  private static final long serialVersionUID = 1;

  Damage(String problem) {
    super(problem, null, false, false);
  }

  static void require(boolean holds, String problem) {
    if (!holds) {
      throw new Damage(problem);
    }
  }

  /**
   * Words a failure to decode. Decoders leave it to Java to check their indexes, so any exception
   * may come of damage. The fault's cause is an IOException, which keeps the run from taking it for
   * one bad record.
   *
   * @param what the file, or a column of it
   */
  static Fault report(String what, Throwable failure) {
    String reason;
    if (failure instanceof UncheckedIOException unchecked) {
      return Fault.cannot("read " + what, Objects.requireNonNull(unchecked.getCause()));
    } else if (failure instanceof Fault fault) {
      return fault;
    } else if (failure instanceof LimitException
        || failure instanceof UnsupportedOperationException) {
      reason = failure.getMessage();
    } else if (failure instanceof OutOfMemoryError) {
      reason = "a size that it declares does not fit in what is left of Java's heap";
    } else {
      reason =
          "it is damaged: "
              + (failure instanceof Damage ? failure.getMessage() : "its bytes cannot be decoded");
    }
    return Fault.cannot("read " + what, new IOException(reason, failure));
  }
}
