package io.mrawk.format;

import io.mrawk.regex.Matcher;
import io.mrawk.row.TextRow;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/** One way to divide input into records. */
public interface RecordSeparator {
  /** Moves the reader to its next record; false at the end of the input. */
  boolean next(RecordReader reader) throws IOException;

  /**
   * As {@link #next(RecordReader)}, and fills the row, which may reuse the work of finding the end.
   */
  default boolean next(RecordReader reader, TextRow row) throws IOException {
    boolean found = next(reader);
    if (found) {
      row.set(reader.buffer, reader.recordStart(), reader.recordEnd());
    }
    return found;
  }

  /**
   * Moves a reader that starts one byte before a part to the part's first record, and returns true;
   * or returns false if that takes reading the records before it.
   */
  default boolean findPartStart(RecordReader reader, long partEnd) throws IOException {
    return false;
  }

  /** Whether the next line starts so. A format may first pass over blanks that are no record's. */
  default boolean isBeforeComment(RecordReader reader, Str start) throws IOException {
    return reader.startsWith(start);
  }

  /** The text that ended the record, for RT. */
  default Str terminator(RecordReader reader) {
    return reader.terminator();
  }

  /**
   * Whether the next record is the reader's though it lies past its part, as no part can start
   * there.
   */
  default boolean continuesPart(RecordReader reader) throws IOException {
    return false;
  }

  /** Whether a record's end can be told without knowing where the record started. */
  default boolean isEvidentAnywhere() {
    return false;
  }

  /** Records end at one byte. */
  record AtByte(int separator) implements RecordSeparator {
    @Override
    public boolean isEvidentAnywhere() {
      return true;
    }

    @Override
    public boolean next(RecordReader reader) throws IOException {
      int found = reader.seek(separator, 0);
      return found < 0 ? reader.takeRest() : reader.take(found, found, found + 1);
    }
  }

  /** Records end at LF or CRLF, and if so wished at CR alone, as Hadoop's lines do. */
  record AtLineEnd(boolean returnEndsLine) implements RecordSeparator {
    @Override
    public boolean isEvidentAnywhere() {
      return true;
    }

    @Override
    public boolean next(RecordReader reader) throws IOException {
      int found = reader.seekLineEnd(0, returnEndsLine);
      boolean isRecord =
          found < 0 ? reader.takeRest() : reader.take(found, found, reader.afterLineEnd(found));
      if (isRecord) {
        reader.lines++;
        reader.dropFinalReturn();
      }
      return isRecord;
    }
  }

  /** The lines of a title, which end at a newline whatever RS is and whatever quotes they hold. */
  record TitleLines() implements RecordSeparator {
    @Override
    public boolean next(RecordReader reader) throws IOException {
      int found = reader.seek('\n', 0);
      if (found < 0 && Bytes.indexOf(reader.buffer, reader.position, reader.limit - 1, '\r') >= 0) {
        throw reader.loneReturns();
      }
      reader.lines++;
      return found < 0 ? reader.takeRest() : reader.take(found, found, found + 1);
    }
  }

  /** Records end at blank lines, as when RS is empty. */
  record AtBlankLines() implements RecordSeparator {
    @Override
    public boolean next(RecordReader reader) throws IOException {
      while (reader.holds(1) && reader.buffer[reader.position] == '\n') {
        reader.position++;
      }
      for (int scanned = 0; ; ) {
        int newline = reader.seek('\n', scanned);
        if (newline < 0) {
          return reader.takeRest();
        }
        int length = newline - reader.position;
        scanned = length + 1;
        while (reader.holds(scanned + 1) && reader.buffer[reader.position + scanned] == '\n') {
          scanned++;
        }
        if (scanned > length + 1 || !reader.holds(scanned + 1)) {
          int end = reader.position + length;
          return reader.take(end, end, reader.position + scanned);
        }
      }
    }
  }

  /** Records end where a regex matches something. */
  record AtMatch(Matcher separator) implements RecordSeparator {
    @Override
    public boolean next(RecordReader reader) throws IOException {
      separator.startsText(reader.isAtStart());
      boolean found = find(reader);
      while ((!found || separator.hitEnd()) && reader.fillForRescan()) {
        found = find(reader);
      }
      return found
          ? reader.take(separator.start(), separator.start(), separator.end())
          : reader.takeRest();
    }

    private boolean find(RecordReader reader) {
      for (int from = reader.position; from < reader.limit; from = separator.end() + 1) {
        if (!separator.find(reader.buffer, reader.position, reader.limit, from)) {
          return false;
        }
        if (separator.end() > separator.start()) {
          return true;
        }
      }
      return false;
    }
  }
}
