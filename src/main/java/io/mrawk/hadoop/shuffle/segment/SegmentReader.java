package io.mrawk.hadoop.shuffle.segment;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.text.Bytes;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.mapred.IFile;
import org.jspecify.annotations.Nullable;

/** Reads a segment's records where they lie, in memory or in blocks of a file. */
public final class SegmentReader implements Closeable {
  private @Nullable SegmentInput input;
  private long unread;
  private int limit;

  /** Holds the current record: a serialised key, and the serialised value from the key's end. */
  public byte[] bytes;

  public int keyAt;
  public int keyEnd;
  public int valueEnd;

  /** If set, the key is the previous record's, and that record's bytes are still in place. */
  public boolean sameKey;

  public SegmentReader(byte[] segment) {
    bytes = segment;
    limit = segment.length;
  }

  public SegmentReader(SegmentInput input, long rawLength) {
    this.input = input;
    unread = rawLength;
    bytes = new byte[(int) Math.min(rawLength, SegmentWriter.BLOCK_SIZE)];
  }

  /** The bytes after the current record. */
  public long remaining() {
    return unread + limit - valueEnd;
  }

  /** Moves to the next record, or verifies the end of the segment and returns false. */
  public boolean next() throws IOException {
    if (limit - valueEnd < 2 * VarInt.MAX_SIZE) {
      refill(Math.min(remaining(), 2 * VarInt.MAX_SIZE));
    }
    int second = VarInt.skip(bytes, valueEnd);
    int keySize = VarInt.read(bytes, valueEnd);
    int valueSize = VarInt.read(bytes, second);
    if (keySize <= 0 || valueSize <= 0) {
      end(keySize == IFile.EOF_MARKER && valueSize == IFile.EOF_MARKER);
      return false;
    }
    int headerSize = VarInt.skip(bytes, second) - valueEnd;
    long size = (long) headerSize + keySize + valueSize;
    if (size > limit - valueEnd) {
      refill(size);
    }
    int start = valueEnd + headerSize;
    sameKey = keySize == keyEnd - keyAt && Bytes.same(bytes, keyAt, bytes, start, keySize);
    keyAt = start;
    keyEnd = start + keySize;
    valueEnd = keyEnd + valueSize;
    return true;
  }

  /** Makes {@code needed} bytes available after the current record, which may be lost. */
  private void refill(long needed) throws IOException {
    int kept = limit - valueEnd;
    if (needed <= kept) {
      return;
    }
    if (input == null || needed > remaining()) {
      throw damaged();
    }
    byte[] target = needed > bytes.length ? new byte[Math.toIntExact(needed)] : bytes;
    System.arraycopy(bytes, valueEnd, target, 0, kept);
    int count = (int) Math.min(unread, target.length - kept);
    input.readFully(target, kept, count);
    unread -= count;
    bytes = target;
    limit = kept + count;
    keyAt = 0;
    keyEnd = 0;
    valueEnd = 0;
  }

  private void end(boolean marked) throws IOException {
    if (!marked || remaining() != 2) {
      throw damaged();
    }
    if (input != null) {
      input.expectEnd();
    }
    close();
  }

  private IOException damaged() {
    return new IOException("map output is damaged " + remaining() + " bytes before its end");
  }

  @Override
  public void close() throws IOException {
    SegmentInput open = input;
    input = null;
    bytes = SortKey.NONE;
    unread = 0;
    limit = valueEnd;
    if (open != null) {
      open.close();
    }
  }
}
