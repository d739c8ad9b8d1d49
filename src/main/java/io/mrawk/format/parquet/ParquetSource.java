package io.mrawk.format.parquet;

import io.mrawk.format.FilePart;
import io.mrawk.format.SeekableFile;
import io.mrawk.format.SplitSource;
import io.mrawk.row.Columns;
import io.mrawk.row.FolderColumns;
import io.mrawk.row.Header;
import io.mrawk.row.NamedColumns;
import io.mrawk.row.Row;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, or of the row groups in a part of it. */
public final class ParquetSource implements RowSource {
  /**
   * Threads and the optimiser measure an input in bytes, so a row counts as this many. A thread's
   * usual chunk is then about as long as a usual row group.
   */
  private static final int BYTES_PER_ROW = 16;

  private static final int ROWS_PER_REPORT = 4096;
  private static final Str NEWLINE = Str.of("\n");

  private final Footer footer;
  private final Schema schema;
  private final Header header;
  private final List<Str> folderValues = new ArrayList<>();
  private ParquetRow row;
  private Header.@Nullable Listener listener;
  private boolean isAnnounced;
  private boolean ownsFile = true;

  /** Whether the script may read its record after this source is closed. */
  private boolean keepsLastRow = true;

  private final boolean mainInputKeepsLastRow;
  private SplitSource.@Nullable Meter meter;
  private double splitBytesPerRow;

  /** The next row, the first that is not this source's, and the next at which to report. */
  private long next;

  private long end;
  private long nextReport;
  private long reported;

  private ParquetSource(Footer footer, boolean readsLastRecord, Control control) {
    this.footer = footer;
    mainInputKeepsLastRow = readsLastRecord;
    schema = new Schema(footer, control);
    List<Str> names = new ArrayList<>(schema.root.names);
    NamedColumns stored = new NamedColumns(Header.of(schema.root.names), List.of());
    for (Map.Entry<Str, Str> folder : FolderColumns.of(footer.name).entrySet()) {
      if (stored.isNew(folder.getKey(), true)) {
        names.add(folder.getKey());
        folderValues.add(folder.getValue());
      }
    }
    header = Header.ofTyped(names);
    row = new ParquetRow(schema, folderValues);
  }

  /**
   * Reads a file's footer. The source closes the file, even if this fails.
   *
   * @param readsLastRecord whether the script may read a main input's record after that input ends
   */
  public static ParquetSource of(
      SeekableFile file, String name, boolean readsLastRecord, Control control) {
    try {
      ParquetSource source = new ParquetSource(new Footer(file, name), readsLastRecord, control);
      source.cover(0, source.footer.firstRowFrom(Long.MAX_VALUE));
      return source;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      try {
        file.close();
      } catch (IOException second) {
        e.addSuppressed(second);
      }
      control.poll();
      throw Damage.report(
          name, e instanceof IOException cause ? new UncheckedIOException(cause) : e);
    }
  }

  /** The same for the row groups that lie mostly within a split of a job. */
  public static RowSource ofSplit(
      SeekableFile file,
      FilePart split,
      SplitSource.Meter meter,
      boolean readsLastRecord,
      Control control) {
    ParquetSource source = of(file, split.name(), readsLastRecord, control);
    Footer footer = source.footer;
    source.cover(footer.firstRowFrom(split.start()), footer.firstRowFrom(split.end()));
    source.meter = meter;
    source.splitBytesPerRow =
        (double) (Math.min(split.end(), footer.size) - split.start())
            / (double) Math.max(1, source.end - source.next);
    return source;
  }

  private void cover(long from, long to) {
    next = from;
    end = to;
    nextReport = from;
    reported = from;
  }

  public Header header() {
    return header;
  }

  @Override
  public String name() {
    return footer.name;
  }

  @Override
  public void expectHeader(Header.Listener headerListener) {
    listener = headerListener;
    keepsLastRow = mainInputKeepsLastRow;
  }

  @Override
  public void open() {
    if (!isAnnounced && listener != null) {
      listener.named(header);
    } else if (!isAnnounced) {
      row.columns = ParquetColumns.over(new NamedColumns(header, List.of()), name -> false);
    }
    isAnnounced = true;
  }

  @Override
  public boolean next() throws IOException {
    if (next >= nextReport) {
      schema.control.poll();
      open();
      report();
      if (next >= end) {
        return false;
      }
    }
    next++;
    return true;
  }

  private void report() throws IOException {
    if (meter != null && next > reported) {
      meter.countInput(
          next - reported,
          (long) ((double) next * splitBytesPerRow)
              - (long) ((double) reported * splitBytesPerRow));
    }
    reported = next;
    nextReport = Math.min(end, next + ROWS_PER_REPORT);
  }

  @Override
  public Row row() {
    row.moveTo(next - 1);
    return row;
  }

  /** The caller goes on to ask for the row, so the one that the script has must stay as it is. */
  @Override
  public @Nullable Str text() {
    Columns columns = row.columns;
    row.detach(true);
    row = new ParquetRow(schema, folderValues);
    row.columns = columns;
    return null;
  }

  @Override
  public Str terminator() {
    return NEWLINE;
  }

  /** A row has no place of its own, so this is where its row group starts. */
  @Override
  public long offset() {
    return next == 0 ? 0 : footer.offsetOf(footer.groupOf(next - 1));
  }

  /** This goes by rows, since one row group may be all of the file. */
  @Override
  public long bytesDone() {
    return (long) ((double) footer.size * (double) next / (double) Math.max(end, 1));
  }

  @Override
  public long knownBytes() {
    return (end - next) * BYTES_PER_ROW;
  }

  @Override
  public long nextOffset() {
    return next * BYTES_PER_ROW;
  }

  /**
   * Whether other threads may read the rows that are left. A task counts each row that it reads.
   */
  public boolean isWholeFile() {
    return meter == null;
  }

  /** Another source of this file, for another thread. Closing it does nothing. */
  public ParquetSource forThread(Control control) {
    ParquetSource copy = new ParquetSource(footer, mainInputKeepsLastRow, control);
    copy.isAnnounced = true;
    copy.ownsFile = false;
    return copy;
  }

  /** Goes on with the rows between two of the places that {@link #nextOffset} gives. */
  public void select(long from, long to) {
    cover(from / BYTES_PER_ROW, to / BYTES_PER_ROW);
  }

  /**
   * Where a part of about this length should end. Threads that share a row group each unpack its
   * dictionaries and its longer pages, so the part ends with a group if one ends near.
   */
  public long partEnd(long start, int length) {
    long from = start / BYTES_PER_ROW;
    long rows = Math.max(1, length / BYTES_PER_ROW);
    if (from + rows / 2 >= end) {
      return end * BYTES_PER_ROW;
    }
    long groupEnd = footer.firstRows[footer.groupOf(from + rows / 2) + 1];
    return (groupEnd <= from + 2 * rows ? groupEnd : from + rows) * BYTES_PER_ROW;
  }

  @Override
  @SuppressWarnings("try") // The file is only there to be closed.
  public void close() throws IOException {
    if (!ownsFile) {
      return;
    }
    try (SeekableFile file = footer.file) {
      row.detach(keepsLastRow);
      report();
    }
  }

  @Override
  public void addTo(HeldBytes held) {
    schema.addTo(held);
  }
}
