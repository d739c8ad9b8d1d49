package io.mrawk.format.line;

import io.mrawk.text.Str;

/** One way to divide text into fields. */
public interface FieldSplitter {
  /**
   * Goes on splitting text that is not empty until it has {@code wanted} fields or is complete. It
   * may go further.
   */
  void split(Fields fields, int wanted);

  /** Whether the text that it splits is ordinary CSV with this delimiter. */
  default boolean readsPlainCsv(Str delimiter) {
    return false;
  }
}
