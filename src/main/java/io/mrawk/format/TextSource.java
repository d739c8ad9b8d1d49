package io.mrawk.format;

import io.mrawk.row.FolderColumns;
import io.mrawk.row.Header;
import io.mrawk.row.NamedColumns;
import io.mrawk.row.Row;
import io.mrawk.row.RowSource;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Bytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a text. It passes over the text's title and comments, and reads its header. */
public class TextSource implements RowSource {
  protected static final RecordSeparator ANY_LINE = new RecordSeparator.AtLineEnd(true);

  /** Whether the text starts among a table's rows, so that a title or header would be data. */
  public boolean hasNoHead;

  /** Whether the input's name is a file's, whose folders may give it columns. */
  public boolean isFile = true;

  protected final Formats formats;
  protected Layout layout;
  protected Format format;
  protected RecordReader reader;
  protected Header.@Nullable Listener listener;
  protected boolean isAtHead = true;

  private TextRow row;

  /**
   * A table's record is checked in this row, since the script may still be using the other. It is
   * null for plain text, which is not looked at until the script asks.
   */
  private @Nullable TextRow spare;

  protected boolean hasNames;
  private boolean isInSpare;
  private @Nullable RowCheck check;
  private @Nullable Str comment;

  /** How many lines of the title are left; -1 before the head has been begun. */
  private int titleLines = -1;

  public TextSource(RecordReader reader, Formats formats) {
    this.reader = reader;
    this.formats = formats;
    layout = formats.newLayout();
    format = formats.formatOf(layout);
    row = format.newRow(layout);
  }

  public final RecordReader reader() {
    return reader;
  }

  /** Null until the head has been read. */
  public final @Nullable Layout layout() {
    return isAtHead ? null : layout;
  }

  @Override
  public final String name() {
    return reader.name();
  }

  @Override
  public final void expectHeader(Header.Listener headerListener) {
    listener = headerListener;
    isAtHead = true;
    titleLines = -1;
  }

  /** Reads on in a layout, or in the same one after it has changed. */
  protected final void use(Layout chosen) {
    layout = chosen;
    format = formats.formatOf(chosen);
    Options options = chosen.options;
    comment = options.has(Option.COMMENT) ? ExactText.encode(options.value(Option.COMMENT)) : null;
    hasNames = options.has(Option.HEADER);
    check = chosen.header == null ? null : new RowCheck(chosen.header, chosen);
    row = chosen.newRow(format);
    spare = format.isTable() || hasNames || comment != null ? chosen.newRow(format) : null;
  }

  @Override
  public boolean next() throws IOException {
    if (isAtHead) {
      readHead();
    }
    TextRow next = spare;
    return next == null ? readPlain() : readChecked(next);
  }

  /** Whether the head has been read, and the records from here on need no more than RS. */
  public boolean isPlainText() {
    return !isAtHead && spare == null;
  }

  /**
   * Does the work of {@link #next} and {@link #row} for the usual record of plain text, which ends
   * at one byte within the buffer. It returns null for any other, and takes nothing. Those two make
   * a dozen calls, which a short run pays for until they have been compiled.
   */
  public final @Nullable Row nextInBuffer() {
    RecordReader from = reader;
    int start = from.position;
    int end =
        format.separator() instanceof RecordSeparator.AtByte at && from.coversNext()
            ? Bytes.indexOf(from.buffer, start, from.limit, at.separator())
            : -1;
    if (end < 0) {
      return null;
    }
    from.take(end, end, end + 1);
    row.set(from.buffer, start, end);
    return row;
  }

  protected boolean readPlain() throws IOException {
    RecordSeparator separator = separator();
    return reader.next(separator);
  }

  private boolean readChecked(TextRow next) throws IOException {
    isInSpare = false;
    do {
      RecordSeparator separator = separator();
      if (!read(reader, separator, next)) {
        return false;
      }
    } while (check != null && !check.accepts(next, reader));
    isInSpare = true;
    return true;
  }

  /** Reads the next record that is no comment into a row. */
  protected boolean read(RecordReader from, RecordSeparator separator, TextRow into)
      throws IOException {
    while (from.coversNext() || separator.continuesPart(from)) {
      if (comment == null || !separator.isBeforeComment(from, comment)) {
        return separator.next(from, into);
      }
      skipLine(from, new RecordSeparator.AtLineEnd(layout.returnEndsLine));
    }
    return false;
  }

  protected final boolean isComment(Str line) {
    return comment != null
        && line.length() >= comment.length()
        && line.slice(0, comment.length()).equals(comment);
  }

  private boolean skipLine(RecordReader from, RecordSeparator lineEnd) throws IOException {
    boolean found = readLine(from, lineEnd);
    if (found && listener != null) {
      listener.skipped(from.record());
      listener.skipped(from.terminator());
    }
    return found;
  }

  protected boolean readLine(RecordReader from, RecordSeparator lineEnd) throws IOException {
    return lineEnd.next(from);
  }

  /** Under a header, CRLF ends a line in any format. */
  protected RecordSeparator separator() {
    RecordSeparator lines = hasNames ? format.lineSeparator(layout.returnEndsLine) : null;
    return lines == null ? format.separator() : lines;
  }

  protected RecordSeparator titleSeparator() {
    return layout.returnEndsLine ? ANY_LINE : new RecordSeparator.TitleLines();
  }

  /** Reads what comes before the records. If the input pauses, a later call goes on from there. */
  protected void readHead() throws IOException {
    if (titleLines < 0) {
      Layout chosen = formats.newLayout();
      chosen.folders = isFile && name().indexOf('=') >= 0 ? FolderColumns.of(name()) : Map.of();
      use(chosen);
      // A file that getline reads may be a table of plain text beside the JSON.
      layout.passesBrokenJson |= !hasHead();
      titleLines = hasHead() ? layout.options.number(Option.SKIP_LINES) : 0;
    }
    boolean hasHeader = hasHead() && layout.options.has(Option.HEADER);
    if (hasNoHead && (hasHeader || titleLines > 0)) {
      throw new Fault(
          "this task's first records are data, but INPUTMODE names a header or title;"
              + " change it after reading the table that has one");
    }
    layout.returnEndsLine = hasHeader;
    if (beginText(format.isTable() || hasHeader) && listener != null) {
      listener.skipped(Str.of("\uFEFF"));
    }
    while (titleLines > 0 && skipLine(reader, titleSeparator())) {
      titleLines--;
    }
    beginFormat();
    layout.header = hasHeader ? readHeader() : null;
    use(layout);
    isAtHead = false;
    announceHeader(hasHeader);
  }

  /** Tells the listener the names. With no listener, the rows find their columns themselves. */
  private void announceHeader(boolean hasHeader) {
    if (listener != null && (layout.header != null || !hasHeader)) {
      listener.named(layout.header);
    } else if (layout.header != null) {
      row.columns = layout.withFolders(new NamedColumns(layout.header, List.of()));
      Objects.requireNonNull(spare).columns = row.columns;
    }
  }

  private boolean hasHead() {
    return listener != null || layout.isFromInputMode;
  }

  /** Refuses a table that is not text, and says whether it has passed over a byte order mark. */
  protected boolean beginText(boolean isTable) throws IOException {
    if (isTable) {
      reader.requireText(true);
    }
    return isTable && reader.skipByteOrderMark();
  }

  protected void beginFormat() throws IOException {
    long before = reader.unreadOffset();
    format.begin(reader, layout);
    if (reader.unreadOffset() > before && listener != null) {
      listener.skipped(reader.record());
      listener.skipped(reader.terminator());
    }
    use(layout);
  }

  private @Nullable Header readHeader() throws IOException {
    Options options = layout.options;
    Str line = options.headerLine;
    try {
      while (line == null && options.columnNames == null && read(reader, separator(), row)) {
        line = RowCheck.isEmpty(row) ? null : reader.record().copy();
      }
      layout.returnEndsLine = reader.terminator().equals(Str.of("\r"));
      if (options.columnNames != null) {
        return Header.of(options.columnNames).inFolders(layout.folders);
      }
      return line == null ? null : HeaderLine.parse(withoutMarkAndLineEnd(line), formats, layout);
    } catch (Fault fault) {
      throw new Fault((fault.isOfRecord() ? "" : name() + ": ") + fault.getMessage());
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
    TextRow given = row;
    if (isInSpare && spare != null) {
      isInSpare = false;
      row = spare;
      spare = given;
      return row;
    }
    given.set(reader.buffer, reader.recordStart(), reader.recordEnd());
    return given;
  }

  @Override
  public @Nullable Str text() {
    return reader.record();
  }

  @Override
  public Str terminator() {
    return separator().terminator(reader);
  }

  @Override
  public final long offset() {
    return reader.recordOffset();
  }

  @Override
  public final long bytesDone() {
    return reader.bytesDone();
  }

  @Override
  public final long nextOffset() {
    return reader.unreadOffset();
  }

  @Override
  public final long lines() {
    return reader.lines;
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
    held.addValue(spare);
  }
}
