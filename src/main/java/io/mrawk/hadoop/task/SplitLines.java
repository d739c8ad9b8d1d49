package io.mrawk.hadoop.task;

import io.mrawk.jvm.Words;
import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.runtime.stream.BlockInput;
import io.mrawk.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A range of text as Streaming would pipe it to a command: CR and CRLF become LF, and the last line
 * gets one. Bytes go straight into the script's buffer, with no work for each record.
 */
abstract class SplitLines extends BlockInput {
  private static final long NEWLINES = Bytes.repeat('\n');
  private static final int TAIL_STEP = 4096;

  private final InputStream text;
  private final @Nullable CsvQuotes quotes;

  /**
   * In a split of bzip2, this falls to its true value only once the text has been read that far.
   */
  private final LongSupplier knownEdge;

  private long position;

  /** The last line is the first one whose end lies here or later. */
  private long edge;

  private boolean passedEdge;
  private boolean ended;
  private boolean afterReturn;
  private boolean inLine;

  /** With {@code quotes} the text is CSV, and a carriage return within quotes is data. */
  SplitLines(InputStream text, long position, LongSupplier edge, @Nullable CsvQuotes quotes) {
    this.text = text;
    this.position = position;
    this.knownEdge = edge;
    this.edge = edge.getAsLong();
    this.quotes = quotes;
  }

  /** Called after each read, with the lines that it ended. */
  abstract void count(long lines) throws IOException;

  /** Called if CSV goes on past the edge: where the next split takes its last row to end. */
  abstract long lastByteOfRows() throws IOException;

  /** Called if the range ends within a quoted field, before the end of the file. */
  abstract void cutWithinQuotes() throws IOException;

  /** The position in the text of the next byte to be read. */
  long position() {
    return position;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    // The file's length is never asked for, since it lags while the file is being written.
    long wanted = position < edge ? edge - position : TAIL_STEP;
    int read = ended ? -1 : text.read(into, offset, (int) Math.min(length, wanted));
    if (read < 0) {
      return endLastLine(into, offset);
    }
    edge = passedEdge ? edge : knownEdge.getAsLong();
    int count = position + read <= edge ? read : throughLastLine(into, offset, read);
    position += count;
    int kept = normalize(into, offset, offset + count);
    if (ended && quotes != null && quotes.isInside() && (count < read || text.read() >= 0)) {
      cutWithinQuotes();
    }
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

  /** How many of the bytes just read, which reach past the edge, are this split's. */
  private int throughLastLine(byte[] bytes, int offset, int count) throws IOException {
    if (quotes != null && !passedEdge) {
      edge = lastByteOfRows();
    }
    passedEdge = true;
    for (long at = Math.max(0, edge - position); at < count; at++) {
      byte value = bytes[offset + (int) at];
      if (value == '\n' || value == '\r') {
        ended = true;
        return (int) at + 1;
      }
    }
    return count;
  }

  private int endLastLine(byte[] into, int offset) throws IOException {
    ended = true;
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
      count += Long.bitCount(Bytes.matches(Words.get(bytes, at), NEWLINES));
    }
    for (; at < to; at++) {
      count += bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }
}
