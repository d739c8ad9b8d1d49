package io.mrawk.runtime;

import io.mrawk.syntax.Span;
import io.mrawk.text.LimitException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An error that ends a run. The innermost part of the script that it passes gives it its place. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int KEPT_AT_EACH_END = 1000;

  private transient @Nullable Span span;
  private boolean inStandardOutput;
  private boolean ofRecord;

  public Fault(String message) {
    this(message, null);
  }

  public Fault(String message, @Nullable Throwable cause) {
    super(shortened(message), cause, false, false);
  }

  /** A message may quote a string of any length, and the reason comes after that. */
  private static String shortened(String message) {
    return message.length() <= 2 * KEPT_AT_EACH_END
        ? message
        : message.substring(0, KEPT_AT_EACH_END)
            + "..."
            + message.substring(message.length() - KEPT_AT_EACH_END);
  }

  /** A failure of the operating system's, as "cannot ACTION: reason". */
  public static Fault cannot(String action, Exception cause) {
    return new Fault("cannot " + action + ": " + SystemErrors.reason(cause), cause);
  }

  /** Places a failure that is the script's doing, and returns any other as it is. */
  public static RuntimeException locate(RuntimeException failure, Span span) {
    if (failure instanceof LimitException) {
      return new Fault(String.valueOf(failure.getMessage())).at(span);
    }
    return failure instanceof Fault fault ? fault.at(span) : failure;
  }

  public Fault at(Span place) {
    if (span == null) {
      span = place;
    }
    return this;
  }

  public @Nullable Span span() {
    return span;
  }

  /** This fault, with more words after its message. */
  public Fault adding(String words) {
    Fault longer = new Fault(getMessage() + words, getCause());
    longer.span = span;
    return longer;
  }

  /** Marks the failure of a reader that has taken the broken record, and can go on after it. */
  public Fault ofRecord() {
    ofRecord = true;
    return this;
  }

  public boolean isOfRecord() {
    return ofRecord;
  }

  /** Marks a failure to write to standard output. */
  public Fault inStandardOutput() {
    inStandardOutput = true;
    return this;
  }

  /** Whether nobody reads standard output any more. Java tells that only by the system's words. */
  public boolean isOutputClosed() {
    return inStandardOutput
        && getCause() instanceof IOException cause
        && SystemErrors.reason(cause).equals(SystemErrors.BROKEN_PIPE);
  }

  /** Whether this is the failure of the flush of standard output that ends a run. */
  public boolean isLastFlush() {
    return inStandardOutput && span == null;
  }
}
