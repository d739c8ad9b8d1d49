package io.mrawk.format;

import io.mrawk.row.TextRow;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link FilePart}. Threads and tasks alike find a part's header and first record
 * here.
 *
 * <p>Where a record's start depends on what came before it, as in CSV, that start is guessed from
 * the text just before the part. The guess is right if the part before ends there.
 */
public class PartSource extends TextSource {
  protected final FilePart part;
  private final Control control;
  private final int lookBack;

  /** Where the file's first record starts, or any later one before the part; -1 until known. */
  protected long knownStart = -1;

  public PartSource(FilePart part, int lookBack, Formats formats, Control control) {
    super(new RecordReader(InputStream.nullInputStream(), part.name(), control), formats);
    this.part = part;
    this.lookBack = lookBack;
    this.control = control;
  }

  /** Reads the file's title and header, and moves to the part's first record. */
  @Override
  public final void open() throws IOException {
    if (isAtHead) {
      readHead();
    }
  }

  /**
   * As {@link #open}, where another source has read the head and says where a record starts.
   *
   * @param buffer what to read into until it is full, if the caller has an array to spare
   */
  public final void openAfter(Layout known, long recordStart, byte @Nullable [] buffer)
      throws IOException {
    use(known);
    isAtHead = false;
    knownStart = recordStart;
    reader = readerAt(part.start(), buffer);
    reader.stopAt(part.end());
  }

  @Override
  protected void readHead() throws IOException {
    reader = new RecordReader(text(0), part.name(), control);
    super.readHead();
    knownStart = reader.unreadOffset();
    if (layout.isOneArray) {
      // Nothing within an array shows where an element starts, so the first part reads them all.
      reader.stopAt(part.start() == 0 && part.end() > 0 ? Long.MAX_VALUE : 0);
    } else if (part.start() > knownStart) {
      reader.close();
      openAfter(layout, knownStart, null);
    } else {
      reader.stopAt(part.end());
    }
  }

  /** What the file is cut by. */
  protected RecordSeparator partSeparator() {
    return super.separator();
  }

  protected InputStream text(long offset) throws IOException {
    return part.file().at(offset);
  }

  /** A reader at the first record that starts at an offset or later. */
  protected final RecordReader readerAt(long offset, byte @Nullable [] buffer) throws IOException {
    RecordSeparator separator = partSeparator();
    long from = Math.max(knownStart, offset - (separator.isEvidentAnywhere() ? 1 : lookBack));
    RecordReader found = new RecordReader(text(from), part.name(), control);
    if (buffer != null) {
      found.buffer = buffer;
    }
    found.cover(from, offset);
    TextRow ignored = format.newRow(layout);
    boolean isBefore = offset > knownStart && !separator.findPartStart(found, part.end());
    while (isBefore) {
      try {
        isBefore = read(found, separator, ignored);
      } catch (Fault fault) {
        // A broken record is for the part that has it to report.
        if (!fault.isOfRecord()) {
          throw fault;
        }
      }
    }
    found.lines = 0;
    found.wholeFile = part;
    return found;
  }
}
