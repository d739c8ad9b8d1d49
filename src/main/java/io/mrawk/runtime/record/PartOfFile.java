package io.mrawk.runtime.record;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that may lack its file's first lines, so that a reader cannot number them itself. */
public final class PartOfFile extends FilterInputStream {
  /** The line of a record that lies too far into its file. */
  static final long UNKNOWN = -1;

  /** A message is not worth the time that it would take to read more than this again. */
  private static final long FARTHEST = 1L << 30;

  private static final int BUFFER_BYTES = 64 << 10;

  /** Finds the line of the file, counted from 1, for the offset that a reader gives a record. */
  @FunctionalInterface
  public interface LineFinder {
    long lineAt(long offset) throws IOException;
  }

  final LineFinder lines;

  public PartOfFile(InputStream part, LineFinder lines) {
    super(part);
    this.lines = lines;
  }

  /** The line that starts at an offset of a text. Lines end in LF, or in CR if there is no LF. */
  public static long lineAt(InputStream text, long offset) throws IOException {
    if (offset > FARTHEST) {
      return UNKNOWN;
    }
    byte[] buffer = new byte[BUFFER_BYTES];
    long newlines = 0;
    long returns = 0;
    for (long left = offset; left > 0; left -= buffer.length) {
      int count = text.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
      for (int at = 0; at < count; at++) {
        newlines += buffer[at] == '\n' ? 1 : 0;
        returns += buffer[at] == '\r' ? 1 : 0;
      }
    }
    return 1 + (newlines > 0 ? newlines : returns);
  }
}
