package io.mrawk.hadoop.task;

import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.text.ByteBuilder;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** An open file and its text, which knows its position while it is read with these methods. */
final class OpenText implements Closeable {
  final FSDataInputStream file;
  final InputStream bytes;
  private long position;

  OpenText(FSDataInputStream file, InputStream text, long position) {
    this.file = file;
    this.bytes =
        new BufferedInputStream(text) {
          @Override
          public void close() throws IOException {
            try (file) {
              super.close();
            }
          }
        };
    this.position = position;
  }

  /** The position in the text of the next byte. */
  long position() {
    return position;
  }

  /** The next bytes, or fewer at the end of the text. */
  byte[] read(int length) throws IOException {
    byte[] taken = new byte[length];
    int count = bytes.readNBytes(taken, 0, length);
    position += count;
    return Arrays.copyOf(taken, count);
  }

  /** As {@link #read}, but the bytes stay unread. */
  byte[] peek(int length) throws IOException {
    bytes.mark(length);
    byte[] next = read(length);
    bytes.reset();
    position -= next.length;
    return next;
  }

  /** Reads through the next LF, CR or CRLF outside quotes; false at the end of the text. */
  boolean readRecord(@Nullable CsvQuotes quotes, @Nullable ByteBuilder record) throws IOException {
    byte[] one = new byte[1];
    long start = position;
    while (bytes.read(one) > 0) {
      position++;
      if ((quotes == null || !quotes.isInside()) && (one[0] == '\n' || one[0] == '\r')) {
        if (one[0] == '\r' && Arrays.equals(peek(1), new byte[] {'\n'})) {
          read(1);
        }
        break;
      }
      if (quotes != null) {
        quotes.pass(one, 0, 1);
      }
      if (record != null) {
        record.append(one[0]);
      }
    }
    return position > start;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
