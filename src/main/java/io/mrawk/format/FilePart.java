package io.mrawk.format;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The records of a file that start from {@code start} on and before {@code end}. */
public record FilePart(Opener file, String name, long start, long end) {
  /** Reads a file from any place. */
  public interface Opener {
    InputStream at(long offset) throws IOException;

    /** The part's end. In text that is unpacked, it may be known only once it has been read. */
    default long end(long stated) {
      return stated;
    }

    /** Opens the file if it is Parquet, and otherwise returns null. */
    default @Nullable SeekableFile openParquet() {
      return null;
    }

    /** The part ends early, after this many records. */
    default long mostRecords() {
      return Long.MAX_VALUE;
    }
  }

  /** A message is not worth the time that it would take to read more than this again. */
  private static final long FARTHEST_COUNTED = 1L << 30;

  /** The line that starts at an offset, or 0. Lines end in LF, or in CR if there is no LF. */
  long lineAt(long offset) throws IOException {
    if (offset > FARTHEST_COUNTED) {
      return 0;
    }
    byte[] buffer = new byte[RecordReader.USUAL_CAPACITY];
    long newlines = 0;
    long returns = 0;
    try (InputStream text = file.at(0)) {
      for (long left = offset; left > 0; left -= buffer.length) {
        int count = text.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
        for (int at = 0; at < count; at++) {
          newlines += buffer[at] == '\n' ? 1 : 0;
          returns += buffer[at] == '\r' ? 1 : 0;
        }
      }
    }
    return 1 + (newlines > 0 ? newlines : returns);
  }
}
