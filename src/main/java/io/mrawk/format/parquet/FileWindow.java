package io.mrawk.format.parquet;

import io.mrawk.format.SeekableFile;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.UncheckedIOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads onwards through a file. It is Thrift's transport too, so that each size in a footer or a
 * page's header is checked and claimed before Thrift allocates it.
 */
final class FileWindow extends TTransport {
  /** So much is read past a page, which is mostly enough to hold the next page's header. */
  private static final int READ_AHEAD = 4 << 10;

  private static final int BYTES_PER_LIST_ELEMENT = 256;

  /** The bytes that {@link #take} has read. They are overwritten by the next read. */
  byte[] bytes = Str.EMPTY.bytes;

  private final SeekableFile file;
  private final long end;

  /** Where the array's first byte lies in the file, and how many bytes it holds. */
  private long start;

  private int length;

  /** Where the next read starts in the file. */
  long position;

  /** Nothing is read from {@code end} on. */
  FileWindow(SeekableFile file, long end) {
    this.file = file;
    this.end = end;
  }

  /** An array that is claimed first, with room for a word to be read at any of its bytes. */
  static byte[] allocate(int size) {
    Damage.require(size >= 0 && size <= ByteBuilder.MAX_LENGTH, "a size is out of range");
    MemoryLimit.claim(size);
    return new byte[size + 2 * Long.BYTES];
  }

  /** Reads so many bytes, and returns where they start in {@link #bytes}. */
  int take(int count) {
    checkReadBytesAvailable(count);
    if (position < start || position + count > start + length) {
      int wanted =
          (int) Math.min(Math.min((long) count + READ_AHEAD, end - position), Integer.MAX_VALUE);
      length = 0;
      bytes = bytes.length - Long.BYTES < wanted ? allocate(wanted) : bytes;
      try {
        file.read(position, bytes, 0, wanted);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      start = position;
      length = wanted;
    }
    position += count;
    return (int) (position - count - start);
  }

  /** Fills in one of Parquet's structures from the next bytes. */
  <T extends TBase<T, ?>> T read(T structure) {
    try {
      structure.read(
          new TCompactProtocol(this) {
            @Override
            public TList readListBegin() throws TException {
              TList list = super.readListBegin();
              FileWindow.this.checkReadBytesAvailable(list.size);
              MemoryLimit.claim((long) BYTES_PER_LIST_ELEMENT * list.size);
              return list;
            }
          });
    } catch (TException | StackOverflowError e) {
      throw new Damage("its footer or the header of a page makes no sense");
    }
    return structure;
  }

  @Override
  public int read(byte[] into, int at, int count) {
    int from = take(count);
    System.arraycopy(bytes, from, into, at, count);
    return count;
  }

  @Override
  public void checkReadBytesAvailable(long count) {
    Damage.require(
        count >= 0 && position >= 0 && count <= end - position,
        "a part of it reaches past its end");
  }

  @Override
  public void updateKnownMessageSize(long size) {}

  @Override
  public TConfiguration getConfiguration() {
    return TConfiguration.DEFAULT;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}

  @Override
  public void write(byte[] from, int at, int count) throws TTransportException {
    throw new TTransportException("Parquet is only read");
  }
}
