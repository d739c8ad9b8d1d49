package io.mrawk.format;

import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a split of a job's input. No task sees where the one before it has ended, so each
 * checks the next one's guess at its first record.
 */
public final class SplitSource extends PartSource {
  /** Is told now and then how much more of the split has been read. */
  public interface Meter {
    void countInput(long lines, long bytes) throws IOException;
  }

  private static final int LOOK_BACK = 4 << 20;

  /** A quote that is never closed would otherwise have a task hold the rest of the file. */
  private static final int MOST_OVERRUN = 64 << 20;

  private static final int BATCH_BYTES = 32 << 10;
  private static final Str NEWLINE = Str.of("\n");

  private final boolean isPiped;
  private final Meter meter;
  private final Control control;

  /** The file's reader, once the script has an RS that needs its lines joined into text again. */
  private @Nullable RecordReader lines;

  private long countedLines;
  private long countedOffset = -1;
  private boolean hasEnded;
  private long recordsLeft;

  /**
   * @param isStreaming whether the script gets the text as Hadoop Streaming would pipe it: cut at
   *     lines whatever RS is, with LF for each line end, and without a byte order mark
   */
  public SplitSource(
      FilePart split, boolean isStreaming, Meter meter, Formats formats, Control control) {
    super(split, LOOK_BACK, formats, control);
    this.isPiped = isStreaming;
    this.meter = meter;
    recordsLeft = split.file().mostRecords();
    this.control = control;
  }

  /** A table with named columns is read as on the command line, wherever it is. */
  private boolean isStreaming() {
    return isPiped && !hasNames;
  }

  @Override
  protected void readHead() throws IOException {
    super.readHead();
    countedLines = part.start() == 0 ? 0 : reader.lines;
    countedOffset = part.start() == 0 ? 0 : reader.unreadOffset();
    stopAtEnd();
  }

  private void stopAtEnd() {
    if (countedOffset >= 0 && !layout.isOneArray) {
      file().stopAt(part.file().end(part.end()));
    }
  }

  /** Each split checks the file's start, or the others would commit garbage. */
  @Override
  protected boolean beginText(boolean isTable) throws IOException {
    reader.requireText(isTable);
    return (isTable || isStreaming()) && reader.skipByteOrderMark();
  }

  @Override
  protected RecordSeparator titleSeparator() {
    return isStreaming() ? ANY_LINE : super.titleSeparator();
  }

  @Override
  protected RecordSeparator partSeparator() {
    return isStreaming()
        ? Objects.requireNonNullElse(format.lineSeparator(true), ANY_LINE)
        : super.partSeparator();
  }

  @Override
  protected RecordSeparator separator() {
    if (!isStreaming() || lines != null) {
      return super.separator();
    }
    RecordSeparator direct = isAtHead ? partSeparator() : format.lineSeparator(true);
    if (direct != null) {
      return direct;
    }
    RecordReader file = reader;
    lines = file;
    reader = new RecordReader(() -> joinLines(file), part.name(), control);
    reader.cover(file.unreadOffset(), Long.MAX_VALUE);
    return format.separator();
  }

  private static @Nullable Str joinLines(RecordReader file) throws IOException {
    ByteBuilder text = new ByteBuilder();
    while (text.length() < BATCH_BYTES && file.next(ANY_LINE)) {
      text.append(file.record());
      text.append('\n');
    }
    return text.length() == 0 ? null : new Str(text.array(), 0, text.length());
  }

  @Override
  public boolean isPlainText() {
    return false;
  }

  @Override
  public boolean next() throws IOException {
    if (recordsLeft-- <= 0) {
      return false;
    }
    boolean found = super.next();
    if (!found && !hasEnded) {
      hasEnded = true;
      count();
      checkNextStart();
    }
    return found;
  }

  private void checkNextStart() throws IOException {
    long end = file().unreadOffset();
    if (!partSeparator().isEvidentAnywhere() && end > knownStart && end >= part.end()) {
      RecordReader next = readerAt(part.end(), null);
      next.close();
      if (next.unreadOffset() != end) {
        throw lostEdge();
      }
    }
  }

  private Fault lostEdge() {
    return new Fault(
        part.name()
            + ": cannot tell where the record at byte "
            + part.end()
            + " ends: a quote is not closed, or a record is longer than 4 MB. To read each file"
            + " whole, set mapreduce.input.fileinputformat.split.minsize above its size");
  }

  @Override
  protected InputStream text(long offset) throws IOException {
    return new FilterInputStream(super.text(offset)) {
      private long position = offset;

      @Override
      public int read(byte[] bytes, int at, int length) throws IOException {
        if (position - part.end() > MOST_OVERRUN && !partSeparator().isEvidentAnywhere()) {
          throw lostEdge();
        }
        count();
        // Full reads keep the places where the meter is called the same in each attempt at a task.
        int count = in.readNBytes(bytes, at, length);
        position += count;
        stopAtEnd();
        return count == 0 ? -1 : count;
      }
    };
  }

  private RecordReader file() {
    return lines == null ? reader : lines;
  }

  private void count() throws IOException {
    if (countedOffset >= 0) {
      RecordReader file = file();
      meter.countInput(file.lines - countedLines, file.unreadOffset() - countedOffset);
      countedLines = file.lines;
      countedOffset = file.unreadOffset();
    }
  }

  @Override
  public Str terminator() {
    return isStreaming() && lines == null ? NEWLINE : super.terminator();
  }

  @Override
  public void close() throws IOException {
    try {
      count();
    } finally {
      file().close();
    }
  }
}
