package io.mrawk.hadoop.task;

import io.mrawk.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A range of text as Streaming would pipe it to a command: CR and CRLF become LF, and the last line
 * gets one. Bytes go straight into the script's buffer, with no work for each record.
 */
abstract class SplitLines extends BlockInput {
  private static final long NEWLINES = Bytes.repeat('\n');

  private final InputStream text;
  private final long end;
  private final @Nullable CsvQuotes quotes;
  private long position;
  private boolean afterReturn;
  private boolean inLine;

  /** With {@code isCsv}, a carriage return within quotes is data. */
  SplitLines(InputStream text, long position, long end, boolean isCsv) {
    this.text = text;
    this.position = position;
    this.end = end;
    this.quotes = isCsv ? new CsvQuotes() : null;
  }

  /** Called after each read, with the lines that it ended. */
  abstract void count(long lines) throws IOException;

  /** Called if the range ends within a quoted field, before the end of the file. */
  abstract void cutWithinQuotes() throws IOException;

  /** The position in the text of the next byte to be read. */
  long position() {
    return position;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    int count =
        position < end ? text.read(into, offset, (int) Math.min(length, end - position)) : -1;
    if (count < 0) {
      return endLastLine(into, offset);
    }
    position += count;
    int kept = normalize(into, offset, offset + count);
    if (kept > offset) {
      inLine = into[kept - 1] != '\n';
    }
    count(newlines(into, offset, kept));
    return kept - offset;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private int endLastLine(byte[] into, int offset) throws IOException {
    if (position == end && quotes != null && quotes.isInside()) {
      cutWithinQuotes();
    }
    if (!inLine) {
      return -1;
    }
    inLine = false;
    into[offset] = '\n';
    count(1);
    return 1;
  }

  /** Rewrites line ends in place, and returns the new end. */
  private int normalize(byte[] bytes, int from, int to) {
    int kept = from;
    int at = from;
    while (at < to) {
      if (afterReturn && bytes[at] == '\n') {
        at++;
      }
      int carriageReturn = Bytes.indexOf(bytes, at, to, '\r');
      int next = carriageReturn < 0 ? to : carriageReturn + 1;
      if (quotes != null) {
        quotes.pass(bytes, at, next);
      }
      if (kept != at) {
        System.arraycopy(bytes, at, bytes, kept, next - at);
      }
      kept += next - at;
      at = next;
      afterReturn = carriageReturn >= 0 && (quotes == null || !quotes.isInside());
      if (afterReturn) {
        bytes[kept - 1] = '\n';
      }
    }
    return kept;
  }

  private static int newlines(byte[] bytes, int from, int to) {
    int count = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      count += Long.bitCount(Bytes.matches(Bytes.word(bytes, at), NEWLINES));
    }
    for (; at < to; at++) {
      count += bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }
}
