package io.mrawk.format.csv;

import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.format.line.Fields;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a CSV row. {@link CsvMarks} does that for the usual row and finds its fields
 * too; any other is read here a byte at a time.
 */
final class CsvScanner implements RecordSeparator {
  /** The text ends before the row does. */
  private static final int UNFINISHED = -1;

  private final Csv csv;
  private final Str delimiter;

  /** Null unless the format is one whose rows it can read. */
  private final @Nullable CsvMarks marks;

  private final boolean returnEndsLine;
  private final boolean isStrict;

  /** How many fields the row has, and how many of the first are plain slices of its text. */
  private int fields;

  private int usable;

  /** The line ends within the row's quotes. */
  private int innerLines;

  /** Where text follows a closing quote, or -1. */
  private int strayText;

  private boolean isInQuotes;

  CsvScanner(Csv csv, boolean returnEndsLine, boolean isStrict) {
    this.csv = csv;
    this.returnEndsLine = returnEndsLine;
    this.isStrict = isStrict;
    delimiter = csv.delimiter();
    marks = CsvMarks.of(csv, returnEndsLine);
  }

  @Override
  public boolean next(RecordReader reader) throws IOException {
    return next(reader, new Fields(csv, null));
  }

  @Override
  public boolean next(RecordReader reader, TextRow into) throws IOException {
    Fields row = (Fields) into;
    int end = scan(reader.buffer, reader.position, reader.limit, row);
    if (end == UNFINISHED || innerLines > 0 || strayText >= 0 || reader.buffer[end] == '\r') {
      return nextWithCare(reader, row, end);
    }
    reader.lines++;
    return take(reader, row, end, end + 1);
  }

  private boolean take(RecordReader reader, Fields row, int lineEnd, int next) {
    int from = reader.position;
    int end = lineEnd > from && reader.buffer[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
    row.setScanned(reader.buffer, from, end, usable, fields);
    return reader.take(end, end, next);
  }

  /** For a row that goes on past the buffer, spans lines or is broken. */
  private boolean nextWithCare(RecordReader reader, Fields row, int firstEnd) throws IOException {
    int end = firstEnd;
    // A CR at the buffer's end may have an LF after it.
    while ((end == UNFINISHED || (end + 1 == reader.limit && reader.buffer[end] == '\r'))
        && !hasStrayText()
        && reader.fillForRescan()) {
      end = scan(reader.buffer, reader.position, reader.limit, row);
    }
    if (reader.position == reader.limit) {
      return false;
    }
    if (isInQuotes || hasStrayText()) {
      throw brokenRow(reader);
    }
    if (end == UNFINISHED && hasLoneReturn(reader)) {
      throw reader.loneReturns();
    }
    reader.lines += innerLines + 1;
    int lineEnd = end == UNFINISHED ? reader.limit : end;
    int next = end == UNFINISHED ? reader.limit : reader.afterLineEnd(end);
    if (innerLines > 0 && Bytes.indexOf(reader.buffer, reader.position, lineEnd, '\r') >= 0) {
      usable = 0;
      lineEnd = withoutInnerReturns(reader.buffer, reader.position, lineEnd);
    }
    return take(reader, row, lineEnd, next);
  }

  private boolean hasStrayText() {
    return isStrict && strayText >= 0;
  }

  /** Old Mac spreadsheets end lines in CR alone, which would make the whole file one record. */
  private boolean hasLoneReturn(RecordReader reader) {
    if (reader.lines > 0 || innerLines > 0 || returnEndsLine) {
      return false;
    }
    int end =
        new CsvScanner(csv, true, false)
            .scan(reader.buffer, reader.position, reader.limit, new Fields(csv, null));
    return end != UNFINISHED && end + 1 < reader.limit;
  }

  /**
   * CRLF counts as a newline within quotes too. Nothing has seen the bytes yet, so they can be
   * moved.
   */
  private static int withoutInnerReturns(byte[] bytes, int from, int to) {
    int kept = from;
    for (int at = from; at < to; at++) {
      if (bytes[at] != '\r' || at + 1 == to || bytes[at + 1] != '\n') {
        bytes[kept++] = bytes[at];
      }
    }
    return kept;
  }

  /**
   * Takes only the row's first line, since a quote that is lost would swallow the rows after it.
   */
  private Fault brokenRow(RecordReader reader) throws IOException {
    int stray = hasStrayText() ? strayText - reader.position : -1;
    boolean followsBackslash = stray >= 2 && reader.buffer[reader.position + stray - 2] == '\\';
    new RecordSeparator.AtLineEnd(returnEndsLine).next(reader);
    if (stray < 0) {
      return reader.badRecord(
          "quote in the CSV record", "is never closed: a quote is lost, or the file is cut short");
    }
    if (followsBackslash) {
      return reader.badRecord(
          "row",
          "has text after a closing quote: if a backslash escapes that quote, use --backslash-escapes");
    }
    return stray > reader.record().length()
        ? reader.badRecord(
            "row", "has a quote that runs into a later row: its closing quote may be lost")
        : reader.badRecord(
            "row", "has text after a closing quote: a quote within quotes must be doubled");
  }

  /** Whether a text that the host has divided off as one row has a quote that is open, or stray. */
  boolean isBroken(byte[] bytes, int from, int to, Fields row) {
    int end = from - 1;
    do {
      end = scan(bytes, end + 1, to, row);
    } while (end != UNFINISHED && strayText < 0);
    return isInQuotes || hasStrayText();
  }

  /** Returns the index of the line end. */
  private int scan(byte[] bytes, int from, int limit, Fields row) {
    strayText = -1;
    isInQuotes = false;
    int end = marks == null ? UNFINISHED : marks.scan(bytes, from, limit, row);
    if (marks == null || end < 0) {
      return scanBytes(bytes, from, limit);
    }
    fields = row.count;
    usable = Math.min(marks.plainFields, fields);
    innerLines = marks.innerLines;
    return end;
  }

  private int scanBytes(byte[] bytes, int from, int limit) {
    fields = 1;
    usable = 0;
    innerLines = 0;
    int fieldStart = from;
    for (int at = from; at < limit; ) {
      byte value = bytes[at];
      if (csv.isDelimiterAt(bytes, at, limit)) {
        fields++;
        at += delimiter.length();
        fieldStart = at;
      } else if (isLineEnd(value)) {
        return at;
      } else if (value == '"' && csv.afterSpaces(bytes, fieldStart, at) == at) {
        at = afterQuoted(bytes, at + 1, limit);
      } else {
        at += value == '\\' && csv.hasEscapes ? 2 : 1;
      }
    }
    return UNFINISHED;
  }

  private boolean isLineEnd(byte value) {
    return value == '\n' || (value == '\r' && returnEndsLine);
  }

  private int afterQuoted(byte[] bytes, int from, int limit) {
    for (int at = from; at < limit; at++) {
      if (bytes[at] == '"' && (at + 1 == limit || bytes[at + 1] != '"')) {
        strayText = strayText < 0 && !endsField(bytes, at + 1, limit) ? at + 1 : strayText;
        return at + 1;
      }
      at += bytes[at] == '"' || (bytes[at] == '\\' && csv.hasEscapes) ? 1 : 0;
      innerLines += at < limit && bytes[at] == '\n' ? 1 : 0;
    }
    isInQuotes = true;
    return limit;
  }

  /** A delimiter or a CRLF may have been read only in part. */
  private boolean endsField(byte[] bytes, int at, int limit) {
    return at == limit
        || (at + delimiter.length() > limit && bytes[at] == (byte) delimiter.at(0))
        || csv.isDelimiterAt(bytes, at, limit)
        || isLineEnd(bytes[at])
        || (bytes[at] == '\r' && (at + 1 == limit || bytes[at + 1] == '\n'));
  }
}
