package io.mrawk.format;

import io.mrawk.jvm.MappedReads;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** The rest of a reader's input, which several threads read by offset. */
public interface SharedText {
  /** As {@link java.io.InputStream#read(byte[], int, int)}, but it never waits for long. */
  int readAt(long offset, byte[] into, int at, int length) throws IOException;

  /** The offset of the next byte that the reader will get. */
  long position() throws IOException;

  void position(long offset) throws IOException;

  /** {@link Long#MAX_VALUE} for a stream. */
  long size();

  /** Where a chunk of at most this length may end. Its start means that there is no text for it. */
  default long chunkEnd(long start, int length, boolean mayWait) {
    return Math.min(start + length, size());
  }

  /** Asks that so many bytes be readable at once, and returns how many can be. */
  default long makeRoom(long bytes) {
    return Long.MAX_VALUE;
  }

  /** Makes the bytes just before {@link #position}, which the reader has taken, readable again. */
  default void restore(byte[] bytes, int from, int to) {}

  /** Says that nothing before an offset will be read again. */
  default void release(long offset) {}

  /** A plain file. */
  record OfFile(FileChannel file, long size) implements SharedText {
    @Override
    public int readAt(long offset, byte[] into, int at, int length) throws IOException {
      return MappedReads.read(file, offset, into, at, length);
    }

    @Override
    public long position() throws IOException {
      return file.position();
    }

    @Override
    public void position(long offset) throws IOException {
      file.position(offset);
    }
  }
}
