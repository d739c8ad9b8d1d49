package io.mrawk.runtime.compression;

import java.io.IOException;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** The text of one zlib stream (RFC 1950), which is what Hadoop puts in a {@code .deflate} file. */
final class ZlibMember extends InflaterInputStream {
  private static final int BUFFER_BYTES = 16 << 10;

  private final PackedInput packed;

  ZlibMember(PackedInput packed) {
    super(packed, new Inflater(), BUFFER_BYTES);
    this.packed = packed;
  }

  /** Whether a stream may start with this byte, which names the method and the window's size. */
  static boolean startsWith(char first) {
    return (first & 0x8F) == 8;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    // The superclass takes this for the end of the text, and so does Hadoop's reader.
    if (count < 0 && inf.needsDictionary()) {
      throw new IOException("it asks for a dictionary");
    }
    if (count < 0) {
      packed.unread(inf.getRemaining());
    }
    return count;
  }

  @Override
  public void close() {
    inf.end();
  }
}
