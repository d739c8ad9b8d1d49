package io.mrawk.runtime.record;

import io.mrawk.runtime.Control;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The records of a file that start from {@code start} on and before {@code end}. */
public record FilePart(Opener file, String name, long start, long end) {
  /** Reads a file from any place. */
  public interface Opener {
    InputStream at(long offset) throws IOException;
  }

  /**
   * A reader for the part. Where a record's start depends on what came before, as in CSV, this
   * guesses it from the last {@code lookBack} bytes. The guess is right if the part before ends
   * where this one starts, which the caller must see to.
   *
   * @param knownStart where some earlier record starts; nothing before that is read
   * @param buffer what to read into until it is full, if the caller has an array to spare
   */
  public RecordReader open(
      RecordSeparator separator,
      long knownStart,
      int lookBack,
      byte @Nullable [] buffer,
      Control control)
      throws IOException {
    long from = Math.max(knownStart, start - (separator.isEvidentAnywhere() ? 1 : lookBack));
    RecordReader reader =
        new RecordReader(new PartOfFile(file.at(from), this::lineAt), name, control);
    if (buffer != null) {
      reader.buffer = buffer;
    }
    reader.cover(from, start);
    boolean isBefore = true;
    while (isBefore) {
      isBefore = reader.next(separator);
    }
    reader.cover(reader.unreadOffset(), end);
    reader.lines = 0;
    return reader;
  }

  private long lineAt(long offset) throws IOException {
    try (InputStream text = file.at(0)) {
      return PartOfFile.lineAt(text, offset);
    }
  }
}
