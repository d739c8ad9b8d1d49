package io.mrawk.format;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;

/** A file that several threads can read at any offset. */
public interface SeekableFile extends Closeable {
  long size() throws IOException;

  /** Reads exactly so many bytes. */
  void read(long offset, byte[] into, int at, int length) throws IOException;

  /** A file of any of Java's file systems. */
  record OfChannel(SeekableByteChannel channel) implements SeekableFile {
    /** The JDK reads through native memory of the same size. */
    private static final int LONGEST_READ = 1 << 20;

    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public void read(long offset, byte[] into, int at, int length) throws IOException {
      for (int done = 0; done < length; ) {
        int count =
            readSome(
                offset + done,
                ByteBuffer.wrap(into, at + done, Math.min(length - done, LONGEST_READ)));
        if (count < 0) {
          throw new EOFException("it was cut short while it was being read");
        }
        done += count;
      }
    }

    private int readSome(long offset, ByteBuffer into) throws IOException {
      if (channel instanceof FileChannel file) {
        return file.read(into, offset);
      }
      synchronized (this) {
        return channel.position(offset).read(into);
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
