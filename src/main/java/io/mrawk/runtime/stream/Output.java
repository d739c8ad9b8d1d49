package io.mrawk.runtime.stream;

import io.mrawk.row.PrintedRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A destination of {@code print}. Statements write straight into its buffer. */
public final class Output {
  static final String STANDARD_OUTPUT = "standard output";

  static final int BUFFERED = 64 << 10;

  /** A script may write to thousands of files at once. */
  static final int BUFFERED_FOR_FILES = 16 << 10;

  /** Each buffer is compressed by itself, and a small one would compress badly. */
  static final int BUFFERED_TO_COMPRESS = 500 << 10;

  public static final int UNBUFFERED = 0;

  /** About what a waiting row costs beside its text, counted towards the threshold. */
  private static final int BYTES_PER_ROW = 64;

  public final ByteBuilder buffer = new ByteBuilder();

  /** Whether {@code print} should give its fields to {@link #print}. */
  public boolean takesRows;

  /** Rows that wait to be passed on. */
  private final List<PrintedRow> rows = new ArrayList<>(0);

  private long rowBytes;
  private int releasedRows;

  /** The last byte of text that has been passed on, or -1. */
  private int lastPassed = -1;

  private final OutputStream sink;
  private final String name;
  private final int threshold;
  private long flushed;

  /** Null unless output may have to be taken back. Every statement then goes past the threshold. */
  private @Nullable HeldOutput held;

  private int limit;

  /** How much of the buffer can no longer be taken back, and whether there is more. */
  private int released;

  private boolean isHeld;

  public Output(OutputStream sink, String name, int threshold) {
    this.sink = sink;
    this.name = name;
    this.threshold = threshold;
    limit = threshold;
  }

  /** Passes the buffer on if it is full. Only whole statements ever leave it. */
  public void endStatement() {
    if (buffer.length() > limit) {
      passOrHold();
    }
  }

  /** Prints a row, as text if the host wants that or if it goes on with a line that has begun. */
  public void print(PrintedRow row, Str terminator) {
    int length = buffer.length();
    int last = length > 0 ? Byte.toUnsignedInt(buffer.array()[length - 1]) : lastPassed;
    boolean startsLine =
        last < 0 || (!terminator.isEmpty() && last == terminator.at(terminator.length() - 1));
    if (takesRows && startsLine && ((SharedSink) sink).takesRow(terminator)) {
      rows.add(row);
      row.textBefore = length;
      rowBytes += row.line.length() + BYTES_PER_ROW;
    } else {
      buffer.append(row.line);
      buffer.append(terminator);
    }
    if (buffer.length() + rowBytes > limit) {
      passOrHold();
    }
  }

  private void passOrHold() {
    if (held == null || !held.isHolding()) {
      release();
    } else if (!isHeld) {
      isHeld = true;
      held.outputs.add(this);
    }
  }

  /** Buffers output until the record has succeeded, so that a bad record prints nothing. */
  void heldBy(@Nullable HeldOutput by) {
    held = by;
    limit = by == null ? threshold : -1;
  }

  /** Lets go what was held back. */
  void release() {
    isHeld = false;
    released = buffer.length();
    releasedRows = rows.size();
    if (released + rowBytes > threshold) {
      flush();
    }
  }

  /** Drops what was held back. */
  void takeBack() {
    buffer.setLength(released);
    rows.subList(releasedRows, rows.size()).clear();

    rowBytes = rows.isEmpty() ? 0 : rowBytes;
    isHeld = false;
  }

  /** The bytes printed so far, passed on or not. */
  public long total() {
    return flushed + rowBytes + buffer.length();
  }

  public void flush() {
    if (isHeld && held != null) {
      held.hasEscaped = true;
    }
    released = 0;
    releasedRows = 0;
    pass(buffer);
  }

  /** Passes on what was printed elsewhere, after all that was printed here, and empties it. */
  public void flushWith(ByteBuilder printed) {
    flush();
    pass(printed);
  }

  private void pass(ByteBuilder printed) {
    int length = printed.length();
    if (length > 0 || !rows.isEmpty()) {
      flushed += length + rowBytes;
      printed.setLength(0);
      try {
        int from = rows.isEmpty() ? 0 : passRows(printed.array());
        if (length > from) {
          sink.write(printed.array(), from, length - from);
          sink.flush();
        }
        lastPassed = length > 0 ? Byte.toUnsignedInt(printed.array()[length - 1]) : lastPassed;
      } catch (IOException e) {
        Fault fault = Fault.cannot("write to " + name, e);
        throw name.equals(STANDARD_OUTPUT) ? fault.inStandardOutput() : fault;
      }
    }
  }

  /** Passes on the rows and the text before and between them, and returns that text's length. */
  private int passRows(byte[] text) throws IOException {
    int from = 0;
    try {
      for (int first = 0, end = 0; first < rows.size(); first = end) {
        int to = rows.get(first).textBefore;
        while (end < rows.size() && rows.get(end).textBefore == to) {
          end++;
        }
        if (to > from) {
          sink.write(text, from, to - from);
        }
        ((SharedSink) sink).write(rows.subList(first, end));
        from = to;
      }
      return from;
    } finally {
      rows.clear();

      rowBytes = 0;
    }
  }

  void close() {
    try (OutputStream closing = sink) {
      flush();
    } catch (IOException e) {
      throw Fault.cannot("write to " + name, e);
    }
  }
}
