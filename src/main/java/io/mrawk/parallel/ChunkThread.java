package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Control;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.HeapShare;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs chunks until one fails. Its failure is never an error, since one thread can
 * redo the chunk.
 */
final class ChunkThread extends BlockOutput implements Runnable {
  /**
   * What the threads of one file share.
   *
   * @param firstRecord where the first chunk starts
   * @param chunkBytes the length of the longest chunk
   * @param chunkBudget how many bytes of output, and of sums, a chunk may hold
   */
  record Shared(
      BlockingQueue<Optional<Chunk>> chunks,
      ChunkedInput input,
      long firstRecord,
      int lookBack,
      int chunkBytes,
      long chunkBudget,
      Control control) {}

  /** What all threads together hold for their current records may take this part of the heap. */
  private static final int HEAP_PARTS = 32;

  private final Shared shared;
  private final long heapBytes;
  private final Worker worker;

  private final boolean countsRecords;
  private final boolean ordersOutput;
  private final double recordsBefore;
  private final double recordsBeforeInFile;
  private final @Nullable MemoryLimit memory;
  private ByteBuilder printed = new ByteBuilder();

  /** Call this on the thread of {@code holder}. */
  ChunkThread(RunState holder, SplitProgram program, Shared shared, int threads) {
    this.shared = shared;
    heapBytes = HeapShare.part(HEAP_PARTS) / threads;
    worker = new Worker(holder, program, this, shared.control());

    countsRecords = program.plan().countsRecords();
    ordersOutput = program.plan().ordersOutput();
    recordsBefore = holder.numbers[SpecialVariable.NR.slot()];
    recordsBeforeInFile = holder.numbers[SpecialVariable.FNR.slot()];
    memory = MemoryLimit.share(threads, worker.state.memory);
  }

  @Override
  @SuppressWarnings("try") // The share acts on the claims that the chunks make.
  public void run() {
    try (HeapShare unused = HeapShare.open(heapBytes, worker, ChunkThread::giveUp)) {
      MemoryLimit.applyToThread(memory);
      ChunkedInput.Reader reader = shared.input().newReader(worker.state, shared);
      for (Optional<Chunk> next = shared.chunks().take();
          next.isPresent();
          next = shared.chunks().take()) {
        run(next.get(), reader);
      }
    } catch (IOException | InterruptedException | RuntimeException | VirtualMachineError e) {
      // The chunk has no end, and no later one will be merged.
    }
  }

  /** A thread that filled the heap could make the merge fail, and that cannot be done again. */
  private static void giveUp() {
    throw new LimitException("a record needs more memory than one of several threads may have");
  }

  private void run(Chunk chunk, ChunkedInput.Reader reader)
      throws IOException, InterruptedException {
    try {
      RowSource source = reader.open(chunk.from, chunk.to);
      chunk.start = source.nextOffset();
      long before = 0;
      if (countsRecords) {
        before = count(chunk, source);
        source = reader.open(chunk.from, chunk.to);
      }
      chunk.previous = null;
      chunk.placed.countDown();
      printed = chunk.printed;
      chunk.sums.reset(shared.chunkBudget());
      chunk.trace.reset(shared.chunkBudget());
      worker.state.sums = chunk.sums;
      worker.state.trace = chunk.trace;
      PartEnd end =
          worker.run(
              source, recordsBefore + (double) before, recordsBeforeInFile + (double) before);
      chunk.counts = worker.state.tally.counts();
      chunk.end = reader.takeBack(end);
    } finally {
      chunk.placed.countDown();
      chunk.done.countDown();
    }
  }

  /** Counts the chunk's records for those after it, and returns how many come before it. */
  private long count(Chunk chunk, RowSource source) throws IOException, InterruptedException {

    long records = 0;
    while (source.next()) {
      records++;
    }
    Chunk previous = chunk.previous;
    if (previous != null) {
      previous.placed.await();
    }
    long before = previous == null ? 0 : previous.recordsThrough;
    chunk.recordsThrough = before + records;
    return before;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (ordersOutput) {
      worker.state.trace.write(bytes, offset, length);
      return;
    }
    if (printed.length() + (long) length > shared.chunkBudget()) {
      throw new LimitException("a chunk prints too much to hold");
    }
    printed.append(bytes, offset, offset + length);
  }
}
