package io.mrawk.runtime.compression;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of a compressed file, which the decoders of its members read in turn. */
final class PackedInput extends BufferedInputStream {
  private static final int BUFFER_BYTES = 64 << 10;

  /** Whether a decoder has asked for more than the file holds. */
  boolean hasEnded;

  PackedInput(InputStream file) {
    super(file, BUFFER_BYTES);
  }

  /** The next few bytes, or fewer at the end of the file, which stay unread. */
  String peek(int length) throws IOException {
    StringBuilder bytes = new StringBuilder();
    mark(length + 1);
    for (int value = read(); value >= 0; value = bytes.length() < length ? read() : -1) {
      bytes.append((char) value);
    }
    reset();
    hasEnded = false;
    return bytes.toString();
  }

  /** Gives back the last bytes of the latest read, which are still in the buffer. */
  void unread(int length) {
    pos -= length;
  }

  /** The bzip2 and LZ4 decoders read byte by byte, and one thread at a time needs no lock. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public int read() throws IOException {
    if (pos < count) {
      return Byte.toUnsignedInt(buf[pos++]);
    }
    int value = super.read();
    hasEnded = value < 0;
    return value;
  }

  @Override
  public synchronized int read(byte[] into, int offset, int length) throws IOException {
    // The superclass would go on to call available(), which fails on a FIFO.
    int taken = super.read(into, offset, Math.min(length, Math.max(1, count - pos)));
    hasEnded = taken < 0;
    return taken;
  }

  /** A decoder closes its input when its member ends, but more may follow. */
  @Override
  public void close() {}
}
