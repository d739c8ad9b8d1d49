package io.mrawk.regex;

/** A pattern is malformed or past a limit. */
public final class RegexException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int offset;

  RegexException(String message, int offset) {
    super(message, null, false, false);
    this.offset = offset;
  }

  /** Where the fault is, in bytes from the pattern's start. */
  public int offset() {
    return offset;
  }
}
