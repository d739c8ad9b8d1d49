package io.mrawk.parallel;

import io.mrawk.format.FilePart;
import io.mrawk.format.Layout;
import io.mrawk.format.PartSource;
import io.mrawk.format.SharedText;
import io.mrawk.format.TextSource;
import io.mrawk.row.RowSource;
import io.mrawk.text.BlockInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** Text, whose chunks each guess where their first record starts. */
record TextChunks(TextSource source, Layout layout, SharedText file) implements ChunkedInput {
  /** A record that reaches this far into later chunks would be read by each of them. */
  private static final int MOST_OVERRUN = 8 << 20;

  private static final int STEP_PAST_END = 4 << 10;

  @Override
  public long position() throws IOException {
    return source.reader().positionIn(file);
  }

  @Override
  public void skipTo(long offset, long lines) throws IOException {
    source.reader().skipTo(file, offset, lines);
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public long chunkEnd(long start, int length, boolean mayWait) {
    return file.chunkEnd(start, length, mayWait);
  }

  @Override
  public long makeRoom(long bytes) {
    return file.makeRoom(bytes);
  }

  @Override
  public void noteProgress(long offset) {
    source.reader().readByOthers = offset;
  }

  @Override
  public void release(long offset) {
    file.release(offset);
  }

  @Override
  public Reader newReader(PartState worker, ChunkThread.Shared shared) {
    ChunkBuffer buffer =
        new ChunkBuffer(shared.lookBack() + shared.chunkBytes() + 2 * STEP_PAST_END);
    return new Reader() {
      @Override
      public RowSource open(long from, long to) throws IOException {
        FilePart chunk = new FilePart(new ChunkText(file, to), source.name(), from, to);
        PartSource part =
            new PartSource(chunk, shared.lookBack(), worker.streams.sources, shared.control());
        part.openAfter(layout, shared.firstRecord(), buffer.bytes());
        return part;
      }

      @Override
      public PartEnd takeBack(PartEnd end) {
        return buffer.takeBack(worker, end);
      }
    };
  }

  /** Reads no further past a chunk's end than its last record needs. */
  private record ChunkText(SharedText file, long end) implements FilePart.Opener {
    @Override
    public InputStream at(long offset) {
      return new BlockInput() {
        private long position = offset;

        @Override
        protected int readSome(byte[] into, int at, int length) throws IOException {
          if (position - end > MOST_OVERRUN) {
            throw new IOException("a record is too long to share out");
          }
          long wanted = Math.min(length, Math.max(end - position, 0) + STEP_PAST_END);
          int count = file.readAt(position, into, at, (int) wanted);
          position += Math.max(count, 0);
          return count;
        }
      };
    }
  }
}
