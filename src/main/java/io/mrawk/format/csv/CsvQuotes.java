package io.mrawk.format.csv;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;

/**
 * Follows whether printed CSV text is within a quoted field. A quote opens one only at a field's
 * start.
 */
public final class CsvQuotes {
  private final long delimiter;
  private final int delimiterLength;

  /** The last bytes that were no quote, the newest lowest. A delimiter may span two calls. */
  private long recent;

  private boolean isInside;
  private boolean quoteWouldOpen = true;

  public CsvQuotes(Str delimiter) {
    this.delimiterLength = Math.min(delimiter.length(), Long.BYTES);
    this.delimiter = shiftedIn(0, delimiter.bytes, delimiter.start, delimiter.end);
  }

  public boolean isInside() {
    return isInside;
  }

  public void pass(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      int quote = Bytes.indexOf(bytes, at, to, '"');
      int plainEnd = quote < 0 ? to : quote;
      if (plainEnd > at) {
        byte last = bytes[plainEnd - 1];
        recent = shiftedIn(recent, bytes, at, plainEnd);
        quoteWouldOpen = recent == delimiter || last == '\n' || last == '\r';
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

  private long shiftedIn(long word, byte[] bytes, int from, int to) {
    long shifted = word;
    for (int at = Math.max(from, to - delimiterLength); at < to; at++) {
      shifted = shifted << Byte.SIZE | Byte.toUnsignedInt(bytes[at]);
    }
    return shifted & (-1L >>> -(Byte.SIZE * delimiterLength));
  }
}
