package io.mrawk.hadoop.task;

import io.mrawk.runtime.stream.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Cuts a stream into lines, copying only a line that spans two writes. */
final class LineSplitter extends BlockOutput {
  private final LineSink sink;
  private final boolean returnEndsLine;
  private final ByteBuilder unfinished = new ByteBuilder();
  private final AtomicBoolean active = new AtomicBoolean();
  private boolean afterReturn;

  /** With {@code returnEndsLine}, CR and CRLF end a line as LF does, which is Streaming's rule. */
  LineSplitter(LineSink sink, boolean returnEndsLine) {
    this.sink = sink;
    this.returnEndsLine = returnEndsLine;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    active.setOpaque(true);
    int at = offset;
    int end = offset + length;
    while (at < end) {
      if (afterReturn && bytes[at] == '\n') {
        at++;
      }
      int carriageReturn = returnEndsLine ? Bytes.indexOf(bytes, at, end, '\r') : -1;
      afterReturn = carriageReturn >= 0;
      if (!afterReturn) {
        unfinished.append(bytes, wholeLines(bytes, at, end), end);
        return;
      }
      endLine(bytes, wholeLines(bytes, at, carriageReturn), carriageReturn);
      at = carriageReturn + 1;
    }
  }

  /** Whether anything was written since the last call, which any thread may make. */
  boolean takeActivity() {
    return active.getAndSet(false);
  }

  /** Passes on a last line that has no line end. */
  void finish() throws IOException {
    if (unfinished.length() > 0) {
      endUnfinished();
    }
    sink.finish();
  }

  /** Passes on the lines that end in LF, and returns where the rest starts. */
  private int wholeLines(byte[] bytes, int from, int to) throws IOException {
    int at = from;
    while (true) {
      int end = Bytes.indexOf(bytes, at, to, '\n');
      if (end < 0) {
        return at;
      }
      endLine(bytes, at, end);
      at = end + 1;
    }
  }

  private void endLine(byte[] bytes, int from, int to) throws IOException {
    if (unfinished.length() == 0) {
      sink.line(bytes, from, to);
    } else {
      unfinished.append(bytes, from, to);
      endUnfinished();
    }
  }

  private void endUnfinished() throws IOException {
    int length = unfinished.length();
    unfinished.setLength(0);
    sink.line(unfinished.array(), 0, length);
  }
}
