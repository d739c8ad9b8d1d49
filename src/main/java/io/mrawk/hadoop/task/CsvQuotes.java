package io.mrawk.hadoop.task;

import io.mrawk.text.Bytes;

/**
 * Follows whether CSV text is within a quoted field. A quote opens one only at a field's start, so
 * a reader that starts in the wrong state is right again after the next ordinary quoted field.
 */
final class CsvQuotes {
  private boolean isInside;
  private boolean quoteWouldOpen = true;

  boolean isInside() {
    return isInside;
  }

  void pass(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      int quote = Bytes.indexOf(bytes, at, to, '"');
      int plainEnd = quote < 0 ? to : quote;
      if (plainEnd > at) {
        byte last = bytes[plainEnd - 1];
        quoteWouldOpen = last == ',' || last == '\n' || last == '\r';
      }
      if (quote < 0) {
        return;
      }
      // A doubled quote closes the field and opens it again.
      boolean closes = isInside;
      isInside = !closes && quoteWouldOpen;
      quoteWouldOpen = closes;
      at = quote + 1;
    }
  }
}
