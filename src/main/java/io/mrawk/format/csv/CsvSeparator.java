package io.mrawk.format.csv;

import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/** Ends a record at a line end outside quotes. CRLF counts as a newline, within quotes too. */
record CsvSeparator(CsvQuotes quotes, boolean returnEndsLine) implements RecordSeparator {
  @Override
  public boolean next(RecordReader reader) throws IOException {
    int scanned = 0;
    quotes.restart();
    for (int lines = 1; ; ) {
      int found = reader.seekLineEnd(scanned, returnEndsLine);
      int next = found < 0 ? reader.limit : reader.afterLineEnd(found);
      quotes.pass(reader.buffer, reader.position + scanned, next);
      if (found < 0 && quotes.isInside()) {
        throw unclosed(reader);
      }
      if (found < 0 && reader.lines == 0) {
        requireNoLoneReturn(reader);
      }
      if (!quotes.isInside()) {
        boolean isRecord = reader.position < reader.limit;
        reader.lines += isRecord ? lines : 0;
        return isRecord && take(reader, found < 0 ? next : found, next, scanned > 0);
      }
      lines += reader.buffer[next - 1] == '\n' ? 1 : 0;
      scanned = next - reader.position;
    }
  }

  private static boolean take(RecordReader reader, int lineEnd, int next, boolean spansLines) {
    byte[] bytes = reader.buffer;
    int end = lineEnd > reader.position && bytes[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
    if (spansLines) {
      // Nothing has seen these bytes yet, so they can still be changed in place.
      int kept = reader.position;
      for (int at = kept; at < end; at++) {
        if (bytes[at] != '\r' || bytes[at + 1] != '\n') {
          bytes[kept++] = bytes[at];
        }
      }
      end = kept;
    }
    return reader.take(end, lineEnd, next);
  }

  /** Old Mac spreadsheets end lines in CR alone, which would make the whole file one record. */
  private void requireNoLoneReturn(RecordReader reader) {
    int found = Bytes.indexOf(reader.buffer, reader.position, reader.limit - 1, '\r');
    quotes.restart();
    quotes.pass(reader.buffer, reader.position, found);
    if (found >= 0 && !quotes.isInside()) {
      throw reader.loneReturns();
    }
    quotes.restart();
  }

  private static Fault unclosed(RecordReader reader) throws IOException {
    int lineEnd = Bytes.indexOf(reader.buffer, reader.position, reader.limit, '\n');
    int end = lineEnd < 0 ? reader.limit : lineEnd;
    take(reader, end, Math.min(end + 1, reader.limit), false);
    Str line = reader.record();
    reader.lines++;
    long number = reader.lineOfRecord();
    return new Fault(
            "a quote in the CSV record"
                + (number == 0 ? "" : " at line " + number)
                + " of "
                + reader.name()
                + " is never closed: "
                + line.slice(0, Math.min(line.length(), 80)).toString().strip())
        .ofRecord();
  }
}
