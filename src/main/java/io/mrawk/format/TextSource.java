package io.mrawk.format;

import io.mrawk.row.Header;
import io.mrawk.row.Row;
import io.mrawk.row.RowSource;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of a text. It passes over the text's title, and reads its header. */
public class TextSource implements RowSource {
  public final Format format;
  protected final Options options;
  protected RecordReader reader;
  private final TextRow row;

  /** Under --header, CRLF ends a line in any format. */
  private final boolean dropsReturns;

  protected Header.@Nullable Listener listener;
  protected boolean isAtHead = true;
  private int linesToSkip;

  public TextSource(RecordReader reader, Format format, Options options) {
    this.reader = reader;
    this.format = format;
    this.options = options;
    row = format.newRow();
    dropsReturns = options.has(Option.HEADER);
  }

  public final RecordReader reader() {
    return reader;
  }

  @Override
  public final String name() {
    return reader.name();
  }

  @Override
  public final void expectHeader(Header.Listener headerListener) {
    listener = headerListener;
    isAtHead = true;
    linesToSkip = options.number(Option.SKIP_LINES);
  }

  @Override
  public boolean next() throws IOException {
    if (isAtHead) {
      readHead();
    }
    return nextRecord();
  }

  private boolean nextRecord() throws IOException {
    boolean found = read(separator());
    if (dropsReturns && found) {
      reader.dropFinalReturn();
    }
    return found;
  }

  protected RecordSeparator separator() {
    return format.separator();
  }

  protected RecordSeparator titleSeparator() {
    return new RecordSeparator.TitleLines();
  }

  protected boolean read(RecordSeparator separator) throws IOException {
    return reader.next(separator);
  }

  /** Reads what comes before the records. If the input pauses, a later call goes on from there. */
  protected void readHead() throws IOException {
    Header.Listener told = listener;
    boolean hasHeader = told != null && options.has(Option.HEADER);
    if (beginText(format.isTable() || hasHeader) && told != null) {
      told.skipped(Str.of("\uFEFF"));
    }
    for (; told != null && linesToSkip > 0 && read(titleSeparator()); linesToSkip--) {
      told.skipped(reader.record());
      told.skipped(reader.terminator());
    }
    Header header = hasHeader ? readHeader() : null;
    isAtHead = false;
    if (told != null && header != null) {
      told.named(header);
    }
  }

  /** Refuses a table that is not text, and says whether it has passed over a byte order mark. */
  protected boolean beginText(boolean isTable) throws IOException {
    if (isTable) {
      reader.requireText(true);
    }
    return isTable && reader.skipByteOrderMark();
  }

  private @Nullable Header readHeader() throws IOException {
    if (options.columnNames != null) {
      return Header.of(options.columnNames);
    }
    try {
      Str line = options.headerLine;
      if (line == null && nextRecord()) {
        line = reader.record().copy();
      }
      return line == null ? null : HeaderLine.parse(withoutMarkAndLineEnd(line), format);
    } catch (Fault fault) {
      throw new Fault(name() + ": " + fault.getMessage());
    }
  }

  /** A header that the host gives or pushes has not been through a file's reader. */
  private static Str withoutMarkAndLineEnd(Str line) {
    int end = line.length();
    while (end > 0 && (line.at(end - 1) == '\n' || line.at(end - 1) == '\r')) {
      end--;
    }
    return line.slice(Utf8.byteOrderMark(line.bytes, line.start, line.start + end), end);
  }

  @Override
  public Row row() {
    row.set(reader.buffer, reader.recordStart(), reader.recordEnd());
    return row;
  }

  @Override
  public @Nullable Str text() {
    return reader.record();
  }

  @Override
  public Str terminator() {
    return reader.terminator();
  }

  @Override
  public final long offset() {
    return reader.recordOffset();
  }

  @Override
  public final long knownBytes() {
    return reader.waitingInFile();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  @Override
  public void addTo(HeldBytes held) {
    reader.addTo(held);
    row.addTo(held);
  }
}
