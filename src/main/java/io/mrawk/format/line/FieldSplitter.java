package io.mrawk.format.line;

/** One way to divide text into fields. */
public interface FieldSplitter {
  /**
   * Goes on splitting text that is not empty until it has {@code wanted} fields or is complete. It
   * may go further.
   */
  void split(Fields fields, int wanted);
}
