package io.mrawk.format.csv;

import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.format.line.Fields;
import io.mrawk.jvm.Words;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/**
 * Finds the end of a CSV row, and in the same pass its fields. It turns 64 bytes at a time into a
 * bit for each byte that may matter, since a branch for each byte would be mispredicted.
 */
final class CsvScanner implements RecordSeparator {
  /** The text ends before the row does. */
  private static final int UNFINISHED = -1;

  private static final long QUOTES = Bytes.repeat('"');
  private static final long BACKSLASHES = Bytes.repeat('\\');

  /** LF and CR are below this, and so are few other bytes of a table. */
  private static final long ABOVE_LINE_ENDS = Bytes.repeat('\r' + 1);

  private final Csv csv;
  private final Str delimiter;
  private final long delimiters;
  private final boolean returnEndsLine;
  private final boolean isStrict;

  /**
   * How many fields of the row are plain slices of its text. It is the highest int while all are.
   */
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
    delimiters = Bytes.repeat(delimiter.at(0));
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
    int fields = row.count;
    row.reserve(0)[2 * fields + 1] -= lineEnd - end;
    row.setScanned(reader.buffer, from, end, Math.min(usable, fields), fields);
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

  /** Writes the bounds of the fields into the row, and returns the index of the line end. */
  private int scan(byte[] bytes, int from, int limit, Fields row) {
    usable = csv.isPlain() ? Integer.MAX_VALUE : 0;
    innerLines = 0;
    strayText = -1;
    isInQuotes = false;
    int count = 0;
    int fieldStart = from;
    int quotes = 0;
    for (int block = from, nextBlock; block < limit; block = nextBlock) {
      row.count = count;
      int[] bounds = row.reserve(Long.SIZE + 1);
      nextBlock = block + Long.SIZE;
      for (long bits = marks(bytes, block, limit); bits != 0; ) {
        int at = block + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        byte value = bytes[at];
        if (value == (byte) delimiters && csv.isDelimiterAt(bytes, at, limit)) {
          count++;
          bounds[2 * count] = fieldStart + quotes;
          bounds[2 * count + 1] = at - quotes;
          fieldStart = at + delimiter.length();
          quotes = 0;
        } else if (isLineEnd(value)) {
          endRow(row, count, fieldStart + quotes, at - quotes);
          return at;
        } else {
          int after = afterSpecial(bytes, at, limit, fieldStart, count);
          quotes = after > at + 1 ? 1 : quotes;
          bits = after - block >= Long.SIZE ? 0 : bits & (-1L << (after - block));
          nextBlock = Math.max(nextBlock, after);
        }
      }
    }
    endRow(row, count, fieldStart + quotes, limit - quotes);
    return UNFINISHED;
  }

  private boolean isLineEnd(byte value) {
    return value == '\n' || (value == '\r' && returnEndsLine);
  }

  private static void endRow(Fields row, int count, int from, int to) {
    row.count = count;
    row.add(from, to);
  }

  /** The index after a quoted field or an escape that starts here, or else after this byte. */
  private int afterSpecial(byte[] bytes, int at, int limit, int fieldStart, int count) {
    if (bytes[at] == '"' && (at == fieldStart || csv.afterSpaces(bytes, fieldStart, at) == at)) {
      return afterQuoted(bytes, at + 1, limit, count);
    }
    return bytes[at] == '\\' && csv.hasEscapes ? at + 2 : at + 1;
  }

  private int afterQuoted(byte[] bytes, int from, int limit, int count) {
    for (int at = nextMark(bytes, from, limit); at < limit; at = nextMark(bytes, at + 1, limit)) {
      if (bytes[at] == '"' && (at + 1 == limit || bytes[at + 1] != '"')) {
        checkAfterQuote(bytes, at + 1, limit, count);
        return at + 1;
      }
      if (bytes[at] == '"' || (bytes[at] == '\\' && csv.hasEscapes)) {
        usable = Math.min(usable, count);
        at++;
      }
      innerLines += at < limit && bytes[at] == '\n' ? 1 : 0;
    }
    isInQuotes = true;
    return limit;
  }

  private void checkAfterQuote(byte[] bytes, int at, int limit, int count) {
    boolean ends =
        at == limit
            || (bytes[at] == (byte) delimiters
                && (at + delimiter.length() > limit || csv.isDelimiterAt(bytes, at, limit)))
            || isLineEnd(bytes[at])
            || (bytes[at] == '\r' && (at + 1 == limit || bytes[at + 1] == '\n'));
    if (!ends) {
      usable = Math.min(usable, count);
      strayText = strayText < 0 ? at : strayText;
    }
  }

  /**
   * The index of the next byte that matters within quotes; {@code limit} or more if there is none.
   */
  private int nextMark(byte[] bytes, int from, int limit) {
    int at = from;
    for (; at < limit; at += Long.BYTES) {
      long marks = marksInQuotes(Bytes.paddedWord(bytes, at));
      if (marks != 0) {
        return at + Bytes.firstMarked(marks);
      }
    }
    return at;
  }

  /** It may mark a byte after one that matters too, which is harmless since each is looked at. */
  private long marksInQuotes(long word) {
    long marks = Bytes.zeros(word ^ QUOTES) | ((word - ABOVE_LINE_ENDS) & ~word & Bytes.HIGH_BITS);
    return csv.hasEscapes ? marks | Bytes.zeros(word ^ BACKSLASHES) : marks;
  }

  private long marks(byte[] bytes, int from, int limit) {
    long bits = 0;
    if (from <= bytes.length - Long.SIZE) {
      bits = halfMarks(bytes, from) | halfMarks(bytes, from + Integer.SIZE) << Integer.SIZE;
    } else {
      for (int at = 0; at < limit - from && at < Long.SIZE; at += Long.BYTES) {
        bits |= bitsOf(Bytes.paddedWord(bytes, from + at)) << at;
      }
    }
    return limit - from >= Long.SIZE ? bits : bits & ~(-1L << (limit - from));
  }

  private long halfMarks(byte[] bytes, int from) {
    return bitsOf(Words.get(bytes, from))
        | bitsOf(Words.get(bytes, from + 8)) << 8
        | bitsOf(Words.get(bytes, from + 16)) << 16
        | bitsOf(Words.get(bytes, from + 24)) << 24;
  }

  private long bitsOf(long word) {
    return Bytes.gather(marksInQuotes(word) | Bytes.zeros(word ^ delimiters));
  }
}
