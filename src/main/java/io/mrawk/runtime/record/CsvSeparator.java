package io.mrawk.runtime.record;

import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/** Ends a record at a newline outside quotes. CRLF counts as a newline, within quotes too. */
record CsvSeparator(CsvQuotes quotes) implements RecordSeparator {
  @Override
  public boolean next(RecordReader reader) throws IOException {
    reader.beginTable();
    int scanned = 0;
    int lines = 1;
    quotes.restart();
    for (; ; lines++) {
      int newline = reader.seek('\n', scanned);
      int lineEnd = newline < 0 ? reader.limit : newline;
      quotes.pass(reader.buffer, reader.position + scanned, Math.min(lineEnd + 1, reader.limit));
      boolean quoted = quotes.isInside();
      if (quoted && newline < 0) {
        throw unclosed(reader);
      }
      if (newline < 0 && reader.lines == 0) {
        requireNoLoneReturn(reader);
      }
      if (!quoted) {
        reader.lines += lines;
        return reader.position < reader.limit && take(reader, lineEnd, lines > 1);
      }
      scanned = newline + 1 - reader.position;
    }
  }

  private static boolean take(RecordReader reader, int lineEnd, boolean spansLines) {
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
    return reader.take(end, lineEnd, Math.min(lineEnd + 1, reader.limit));
  }

  /** Old Mac spreadsheets end lines in CR alone, which would make the whole file one record. */
  private void requireNoLoneReturn(RecordReader reader) {
    int found = Bytes.indexOf(reader.buffer, reader.position, reader.limit - 1, '\r');
    quotes.restart();
    quotes.pass(reader.buffer, reader.position, found);
    if (found >= 0 && !quotes.isInside()) {
      throw reader.loneReturns();
    }
  }

  private static Fault unclosed(RecordReader reader) throws IOException {
    int lineEnd = Bytes.indexOf(reader.buffer, reader.position, reader.limit, '\n');
    int end = lineEnd < 0 ? reader.limit : lineEnd;
    take(reader, end, false);
    Str line = reader.record();
    reader.lines++;
    long number = reader.lineOfRecord();
    return new Fault(
            "a quote in the CSV record"
                + (number == PartOfFile.UNKNOWN ? "" : " at line " + number)
                + " of "
                + reader.name()
                + " is never closed: "
                + line.slice(0, Math.min(line.length(), 80)).toString().strip())
        .ofRecord();
  }
}
