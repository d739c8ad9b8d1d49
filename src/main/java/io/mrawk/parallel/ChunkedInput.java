package io.mrawk.parallel;

import io.mrawk.format.Layout;
import io.mrawk.row.RowSource;
import java.io.IOException;

/**
 * The rest of an input, as threads share it out. A place in it is a {@link RowSource#nextOffset}.
 */
interface ChunkedInput {
  /** Opens the chunks that one thread runs. */
  interface Reader {
    RowSource open(long from, long to) throws IOException;

    /** Readies it for the next chunk, and returns an equal end that will stay as it is. */
    default PartEnd takeBack(PartEnd end) {
      return end;
    }
  }

  /** The run's own source. */
  RowSource source();

  Layout layout();

  /** Where the source's next record starts. */
  long position() throws IOException;

  /** Has the source go on at a later record, since others have read so many lines up to there. */
  void skipTo(long offset, long lines) throws IOException;

  /** {@link Long#MAX_VALUE} for a stream. */
  long size();

  /** As {@link SharedText#chunkEnd}. */
  long chunkEnd(long start, int length, boolean mayWait);

  /** As {@link SharedText#makeRoom}. */
  default long makeRoom(long bytes) {
    return Long.MAX_VALUE;
  }

  /** Says how far the threads have got. */
  void noteProgress(long offset);

  /** Says that nothing before an offset will be read again. */
  default void release(long offset) {}

  /** Call this on the worker's thread. */
  Reader newReader(PartState worker, ChunkThread.Shared shared);
}
