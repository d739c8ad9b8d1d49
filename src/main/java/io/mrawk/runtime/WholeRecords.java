package io.mrawk.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Records that the host has already divided. Each travels behind its length, so RS has no say. */
public final class WholeRecords {
  private WholeRecords() {}

  public static ByteBuffer encode(byte[] record) {
    return ByteBuffer.allocate(Integer.BYTES + record.length)
        .putInt(record.length)
        .put(record)
        .flip();
  }

  static boolean next(RecordReader reader) throws IOException {
    if (!reader.holds(Integer.BYTES)) {
      return false;
    }
    int length = ByteBuffer.wrap(reader.buffer).getInt(reader.position);
    reader.position += Integer.BYTES;
    reader.holds(length);
    int end = reader.position + length;
    return reader.take(end, end, end);
  }
}
