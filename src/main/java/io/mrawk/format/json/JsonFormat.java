package io.mrawk.format.json;

import io.mrawk.format.Format;
import io.mrawk.format.Layout;
import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/**
 * JSON values, one after another, however they are laid out in lines. If the whole input is one
 * array, its elements are the records.
 */
public final class JsonFormat implements Format, RecordSeparator {
  /** A first array that is longer than this is taken to be the whole input. */
  private static final int LONGEST_ARRAY_RECORD = 2 << 20;

  private static final Str NEWLINE = Str.of("\n");
  private static final Str BYTE_ORDER_MARK = Str.of("\uFEFF");
  private static final int END = -1;

  private final Layout layout;
  private final JsonRow.Paths paths = new JsonRow.Paths();

  /**
   * What has been read last: nothing yet, a record, or in one array also its brackets and commas.
   */
  private int last;

  /** The last byte of the last record. */
  private int lastByte;

  public JsonFormat(Layout layout) {
    this.layout = layout;
  }

  @Override
  public RecordSeparator separator() {
    return this;
  }

  @Override
  public RecordSeparator lineSeparator(boolean returnEndsLine) {
    return this;
  }

  @Override
  public TextRow newRow(Layout unused) {
    return new JsonRow(paths);
  }

  @Override
  public Str terminator(RecordReader reader) {
    return NEWLINE;
  }

  /** An array is a record like any other if more follows it. */
  @Override
  public void begin(RecordReader reader, Layout found) throws IOException {
    JsonScanner scanner = new JsonScanner();
    for (int start = blanks(reader, 0); peek(reader, start) == '['; ) {
      try {
        int length =
            scanner.scan(reader.buffer, reader.position + start, reader.limit) - reader.position;
        found.isOneArray =
            length > LONGEST_ARRAY_RECORD || peek(reader, blanks(reader, length)) == END;
        return;
      } catch (JsonScanner.Broken broken) {
        boolean isLong = broken.at - reader.position > LONGEST_ARRAY_RECORD;
        if (!broken.isCut || isLong || !reader.fillForRescan()) {
          found.isOneArray = broken.isCut || isLong || scanner.spansLines;
          return;
        }
      }
    }
  }

  /** The unread byte at an offset, or {@link #END}. */
  private static int peek(RecordReader reader, int offset) throws IOException {
    return reader.holds(offset + 1)
        ? Byte.toUnsignedInt(reader.buffer[reader.position + offset])
        : END;
  }

  /** The offset of the first unread byte from {@code from} on that is no blank. */
  private static int blanks(RecordReader reader, int from) throws IOException {
    int offset = from;
    while (JsonScanner.isBlank(peek(reader, offset))) {
      offset++;
    }
    return offset;
  }

  /** Any value may have a byte order mark, since files that start with one get concatenated. */
  private static int skipBlanks(RecordReader reader) throws IOException {
    while (true) {
      int next = peek(reader, 0);
      if (JsonScanner.isBlank(next)) {
        reader.position++;
      } else if (next == BYTE_ORDER_MARK.at(0) && reader.startsWith(BYTE_ORDER_MARK)) {
        reader.position += BYTE_ORDER_MARK.length();
      } else {
        return next;
      }
    }
  }

  @Override
  public boolean isBeforeComment(RecordReader reader, Str start) throws IOException {
    skipBlanks(reader);
    return reader.startsWith(start);
  }

  @Override
  public boolean next(RecordReader reader) throws IOException {
    return next(reader, newRow(layout));
  }

  @Override
  public boolean next(RecordReader reader, TextRow into) throws IOException {
    if (!(layout.isOneArray ? findElement(reader) : skipBlanks(reader) != END)) {
      return false;
    }
    JsonRow row = (JsonRow) into;
    int end = row.setIfOfKnownShape(reader.buffer, reader.position, reader.limit);
    if (end == JsonShapes.NO_MATCH) {
      scanNext(reader, row);
    } else {
      reader.take(end, end, end);
      endRecord(reader);
    }
    return true;
  }

  private void scanNext(RecordReader reader, JsonRow row) throws IOException {
    try {
      int end = scanWhole(reader, row.document.scanner);
      int textEnd =
          row.document.scanner.spansLines ? onOneLine(reader.buffer, reader.position, end) : end;
      row.set(reader.buffer, reader.position, textEnd, textEnd == end && isContainer(reader));
      reader.take(textEnd, end, end);
      endRecord(reader);
    } catch (JsonScanner.Broken broken) {
      takeBroken(reader, broken, row);
    }
  }

  private void endRecord(RecordReader reader) {
    last = 'v';
    lastByte = reader.buffer[reader.recordEnd() - 1];
    reader.lines++;
  }

  private static boolean isContainer(RecordReader reader) {
    return (reader.buffer[reader.position] | 0x20) == '{';
  }

  private int scanWhole(RecordReader reader, JsonScanner scanner) throws IOException {
    while (true) {
      try {
        int end = scanner.scan(reader.buffer, reader.position, reader.limit);
        if (isContainer(reader)) {
          return end;
        }
        // More may come of a number, and a scalar among other words is a line of plain text.
        if (end < reader.limit || !reader.fillForRescan()) {
          return layout.isOneArray ? end : requireAlone(reader, end - reader.position);
        }
      } catch (JsonScanner.Broken broken) {
        if (!broken.isCut || !reader.fillForRescan()) {
          throw broken;
        }
      }
    }
  }

  /**
   * Returns the scalar's end. Looking on may have moved it, so it is scanned again when it is read.
   */
  private static int requireAlone(RecordReader reader, int length) throws IOException {
    int after = length;
    while (peek(reader, after) == ' ' || peek(reader, after) == '\t') {
      after++;
    }
    int next = peek(reader, after);
    if (next != END && !JsonScanner.isBlank(next)) {
      throw new JsonScanner.Broken(reader.position + after, false, "more text follows the value");
    }
    return reader.position + length;
  }

  /**
   * So that printing a record gives one line. A string cannot hold a line end, so none is changed.
   */
  private static int onOneLine(byte[] bytes, int from, int to) {
    int kept = from;
    boolean isIndent = false;
    for (int at = from; at < to; at++) {
      isIndent =
          bytes[at] == '\n' || bytes[at] == '\r' || (isIndent && JsonScanner.isBlank(bytes[at]));
      if (!isIndent) {
        bytes[kept++] = bytes[at];
      }
    }
    return kept;
  }

  /** Moves to the next element of the one array; false after the last. */
  private boolean findElement(RecordReader reader) throws IOException {
    while (true) {
      int next = skipBlanks(reader);
      boolean closes = next == ']' && (last == '[' || last == 'v');
      if (closes || (last == 0 && next == '[') || (last == 'v' && next == ',')) {
        last = next;
        reader.position++;
      } else if (last == ']' ? next == END : last != 'v' && next != END) {
        return next != END;
      } else {
        throw new Fault(
            "broken JSON at byte "
                + reader.unreadOffset()
                + " of "
                + reader.name()
                + ": "
                + (next == END
                    ? "it ends before its array does"
                    : last == ']'
                        ? "more follows the array that was read as the whole file"
                        : "a comma or ] should stand here"));
      }
    }
  }

  /**
   * Takes the broken value's line, or if it is pretty-printed, its lines; the next value may be
   * whole.
   */
  private void takeBroken(RecordReader reader, JsonScanner.Broken broken, JsonRow row)
      throws IOException {
    if (layout.isOneArray) {
      throw new Fault(
          JsonDocument.describe(broken, reader.buffer, reader.position)
              + ", in the element at byte "
              + reader.unreadOffset()
              + " of "
              + reader.name());
    }
    int mistake = broken.at - reader.position;
    int length = lineLength(reader, 0);
    boolean isPretty = length == 1;
    while (isPretty && peek(reader, length) != END && !isPartStart(reader, length - 1)) {
      length = lineLength(reader, blanks(reader, length));
    }
    int from = reader.position;
    reader.take(from + length, from + length, from + length);
    row.set(reader.buffer, from, from + length, false);
    endRecord(reader);
    if (!layout.passesBrokenJson) {
      JsonScanner.Broken shown =
          mistake > length
              ? new JsonScanner.Broken(from + length, true, "it ends before the value does")
              : new JsonScanner.Broken(from + mistake, false, String.valueOf(broken.getMessage()));
      throw new Fault(JsonDocument.describe(shown, reader.buffer, from)).ofRecord();
    }
  }

  /** The offset after the last byte that is no blank, of the line that goes on at {@code from}. */
  private static int lineLength(RecordReader reader, int from) throws IOException {
    int found = reader.seekLineEnd(from, true);
    int end = found < 0 ? reader.limit : found;
    while (end > reader.position + from && JsonScanner.isBlank(reader.buffer[end - 1])) {
      end--;
    }
    return end - reader.position;
  }

  /** A host that divides a file into lines leaves its marks, CRs and blank lines. */
  @Override
  public boolean accepts(RecordReader reader, TextRow row) {
    reader.dropByteOrderMark();
    reader.dropFinalReturn();
    row.set(reader.buffer, reader.recordStart(), reader.recordEnd());
    try {
      return ((JsonRow) row).document.root() != JsonDocument.MISSING;
    } catch (Fault broken) {
      if (layout.passesBrokenJson) {
        return true;
      }
      throw broken.ofRecord();
    }
  }

  @Override
  public boolean isEvidentAnywhere() {
    return true;
  }

  /**
   * Whether a record ends with the unread byte at this offset, and another starts on a later line.
   * Only between records do two values follow each other with no comma or colon.
   */
  private static boolean isPartStart(RecordReader reader, int offset) throws IOException {
    return endsValue(peek(reader, offset)) && startsValueOnLaterLine(reader, offset + 1);
  }

  private static boolean endsValue(int value) {
    return !JsonScanner.isBlank(value) && ",:[{".indexOf(value) < 0;
  }

  private static boolean startsValueOnLaterLine(RecordReader reader, int from) throws IOException {
    int start = blanks(reader, from);
    return Bytes.indexOfLineEnd(reader.buffer, reader.position + from, reader.position + start) >= 0
        && ",:]}".indexOf(peek(reader, start)) < 0;
  }

  @Override
  public boolean findPartStart(RecordReader reader, long partEnd) throws IOException {
    boolean isFound = false;
    while (!isFound && reader.unreadOffset() < partEnd && peek(reader, 0) != END) {
      isFound = isPartStart(reader, 0);
      reader.position++;
    }
    return true;
  }

  @Override
  public boolean continuesPart(RecordReader reader) throws IOException {
    return last == 'v' && !(endsValue(lastByte) && startsValueOnLaterLine(reader, 0));
  }
}
