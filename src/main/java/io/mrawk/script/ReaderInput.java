package io.mrawk.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** A context's reader as the UTF-8 bytes that a script reads. */
final class ReaderInput extends InputStream {
  private final Reader reader;
  private final char[] chars = new char[4096];
  private ByteBuffer encoded = ByteBuffer.allocate(0);

  ReaderInput(Reader reader) {
    this.reader = reader;
  }

  @Override
  public int read() throws IOException {
    return fill() ? encoded.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(bytes, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!encoded.hasRemaining()) {
      int count = reader.read(chars, 0, chars.length - 1);
      if (count < 0) {
        return false;
      }
      if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, reader.read(chars, count, 1));
      }
      encoded = UTF_8.encode(CharBuffer.wrap(chars, 0, count));
    }
    return true;
  }
}
