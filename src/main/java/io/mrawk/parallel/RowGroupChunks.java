package io.mrawk.parallel;

import io.mrawk.format.Layout;
import io.mrawk.format.parquet.ParquetSource;
import java.io.Reader;

/** A file of Parquet, whose chunks are its row groups, or runs of rows within a long one. */
record RowGroupChunks(ParquetSource source, Layout layout, long size) implements ChunkedInput {
  @Override
  public long position() {
    return source.nextOffset();
  }

  @Override
  public void skipTo(long offset, long lines) {
    source.select(offset, size);
  }

  @Override
  public void noteProgress(long offset) {
    source.select(offset, size);
  }

  @Override
  public long chunkEnd(long start, int length, boolean mayWait) {
    return source.partEnd(start, length);
  }

  @Override
  public Reader newReader(PartState worker, ChunkThread.Shared shared) {
    // A thread keeps its source, and with it the pages and dictionaries that its next chunk may
    // need.
    ParquetSource own = source.forThread(shared.control());
    return (from, to) -> {
      own.select(from, to);
      return own;
    };
  }
}
