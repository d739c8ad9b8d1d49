package io.mrawk.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.text.BlockInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** A reader's text as UTF-8. It gives what has arrived, so a script can answer line by line. */
final class ReaderInput extends BlockInput {
  private final Reader reader;
  private InputStream unread = InputStream.nullInputStream();

  ReaderInput(Reader reader) {
    this.reader = reader;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (unread.available() == 0) {
      char[] chars = new char[4096];
      int count = reader.read(chars, 0, chars.length - 1);
      if (count <= 0) {
        return count;
      }
      if (Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, reader.read(chars, count, 1));
      }
      unread = new ByteArrayInputStream(new String(chars, 0, count).getBytes(UTF_8));
    }
    return unread.read(into, offset, length);
  }
}
