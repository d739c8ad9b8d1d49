package io.mrawk.text;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is defined by reads of many bytes. */
public abstract class BlockInput extends InputStream {
  /** As {@link #read(byte[], int, int)}, with room for at least one byte; it may return 0. */
  protected abstract int readSome(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      count = readSome(into, offset, length);
    }
    return count;
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }
}
