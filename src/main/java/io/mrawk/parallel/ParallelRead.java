package io.mrawk.parallel;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.Threads;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.eval.build.Calls;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.HeapShare;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Shares the rest of an input out among threads, and merges their chunks in order. It stops at the
 * first chunk that fails for any reason, and the run then reads on from there by itself. So an
 * error comes with the same message, after the same output, as with one thread. It also stops when
 * a stream has no more text to give for now.
 */
final class ParallelRead {
  /** How often a wrong guess at a record's start is worth starting again for. */
  private static final int MOST_ATTEMPTS = 8;

  private static final int CHUNKS_PER_LOOK_BACK = 16;
  private static final int CHUNKS_PER_THREAD = 2;

  /** A chunk of full length should leave no more than this much output and sums for a byte. */
  private static final int LEFT_PER_BYTE = 3;

  private static final int TRACE_WEIGHT = 8;

  /**
   * The budgets of all waiting chunks add up to this part of the heap. They may take four times as
   * much, since output and sums each have the budget, in buffers that grow by doubling.
   */
  private static final int HEAP_PARTS = 32;

  /** A thread has buffers and compiled regexes that no budget counts. */
  private static final long HEAP_PER_THREAD = 24 << 20;

  private static final long MOST_CHUNK_BYTES = 64 << 20;

  /**
   * Chunks start small, or the JIT would not have seen one end, and would have to compile again.
   */
  private static final int FIRST_LENGTH = 4 << 10;

  private static final int POLL_MILLIS = 20;

  private final RunState state;
  private final SplitProgram program;
  private final @Nullable Pace pace;
  private final ChunkedInput input;
  private final int threadCount;

  /** How many bytes of output, and of sums, a chunk may hold. */
  private final long chunkBudget;

  /** How many times the usual number of chunks the heap has room for. */
  private final int timesAsMany;

  private final int chunkBytes;
  private final int lookBack;
  private final Control helpers = new Control();
  private final BlockingQueue<Optional<Chunk>> waiting = new LinkedBlockingQueue<>();
  private final Deque<Chunk> unmerged = new ArrayDeque<>();

  private final List<Thread> threads = new ArrayList<>();
  private boolean isStopped;
  private long nextChunk;
  private @Nullable Chunk lastOffered;

  private int nextLength = FIRST_LENGTH;
  private int mostLength;

  private long merged;
  private long lines;

  private ParallelRead(Threading threading, ChunkedInput input) throws IOException {
    state = threading.state;
    program = threading.program;
    pace = threading.pace;
    this.input = input;
    merged = input.position();
    nextChunk = merged;
    long chunks = (input.size() - merged) / threading.chunkBytes;
    long fitting = HeapShare.part(1) / HEAP_PER_THREAD;
    threadCount = (int) Math.max(1, Math.min(threading.threads, Math.min(chunks, fitting)));
    long room = Math.min(HeapShare.part(HEAP_PARTS), MemoryLimit.ofThread());
    long each = room / threadCount / CHUNKS_PER_THREAD;
    timesAsMany = each >= MOST_CHUNK_BYTES ? 3 : 1;
    chunkBudget = Math.min(each / timesAsMany, MOST_CHUNK_BYTES);
    // A stream's window holds the threads' chunks, and two more that are being read.
    long held = (long) threadCount * CHUNKS_PER_THREAD + 2;
    long longest =
        Math.min(threading.chunkBytes, input.makeRoom(held * threading.chunkBytes) / held);
    // In little memory, a chunk still has room to print twice what it reads.
    chunkBytes = (int) Math.min(longest, chunkBudget / 2 + 1);
    lookBack = Math.max(chunkBytes / CHUNKS_PER_LOOK_BACK, Byte.SIZE);
    mostLength = chunkBytes;
  }

  /** Runs as many of the reader's records as it can, and leaves the reader after them. */
  static void run(Threading threading, ChunkedInput input) throws IOException {
    RunState state = threading.state;
    SplitPlan plan = threading.program.plan();
    double recordsBeforeFile =
        state.numbers[SpecialVariable.NR.slot()] - state.numbers[SpecialVariable.FNR.slot()];
    // If the script has set NR back, a test for the first records may still come to hold.
    if ((recordsBeforeFile < 0 && plan.testsPosition())
        || (recordsBeforeFile == 0 && plan.skipsFirstFile())
        || Sums.misfit(state, plan) != null
        || Calls.hostReplacesBuiltin(state)
        || state.specials.isNonFatal(Str.of("/dev/stdout"))) {
      return;
    }
    Worker.settleTables(state, plan);
    long expected = Math.min(input.size(), Integer.MAX_VALUE);
    threading.program.forParts().optimizer().expect(expected);
    if (!plan.steps().isEmpty()) {
      threading.program.inOrder().optimizer().expect(expected);
    }

    boolean guessedWrong = true;
    for (int attempt = 0; guessedWrong && attempt < MOST_ATTEMPTS; attempt++) {
      guessedWrong = new ParallelRead(threading, input).attempt();
    }
  }

  /** Says whether it stopped because a chunk did not start where the one before it ended. */
  @SuppressWarnings("try") // The share acts on the claims that the merge makes.
  private boolean attempt() throws IOException {
    boolean guessedWrong;
    try (Sums sums = new Sums(state, program.plan());
        HeapShare unused = HeapShare.open(HeapShare.ofScript(), state.memory, this::stop)) {
      // If the script holds too much already, this stops the threads before they start.
      HeapShare.claim(chunkBudget);
      start();
      guessedWrong = mergeAll(sums);
    } finally {
      stop();
    }
    input.skipTo(merged, lines);
    return guessedWrong;
  }

  private void start() {
    ChunkThread.Shared shared =
        new ChunkThread.Shared(waiting, input, merged, lookBack, chunkBytes, chunkBudget, helpers);
    try {
      while (threads.size() < threadCount && !isStopped) {
        ChunkThread work = new ChunkThread(state, program, shared, threadCount);
        Thread thread = new Thread(null, work, "mrawk-chunks", DeepStack.BYTES);
        thread.setDaemon(true);
        thread.start();
        threads.add(thread);
        offerChunks(null);
      }
    } catch (OutOfMemoryError noRoom) {
      // The threads that did start will do, even if there are none.
    }
  }

  /** More short chunks may wait than long ones, or the threads would often sleep and be woken. */
  private int chunksAhead() {
    return CHUNKS_PER_THREAD * Math.min(chunkBytes / mostLength, timesAsMany);
  }

  /** Only when every chunk has been merged does this wait for a stream, and then briefly. */
  private void offerChunks(@Nullable Chunk spent) {
    if (spent != null) {
      input.release(Math.min(merged, spent.to) - lookBack);
    }
    for (Chunk reused = spent;
        !isStopped && unmerged.size() < threads.size() * chunksAhead();
        reused = null) {
      nextLength = Math.min(nextLength + nextLength / 4, mostLength);
      long end = input.chunkEnd(nextChunk, nextLength, unmerged.isEmpty());
      if (end <= nextChunk) {
        return;
      }
      Chunk chunk = new Chunk(nextChunk, end, reused);
      nextChunk = end;
      chunk.previous = lastOffered;
      lastOffered = chunk;
      unmerged.add(chunk);
      waiting.add(Optional.of(chunk));
    }
  }

  private boolean mergeAll(Sums sums) throws IOException {
    Replay replay = new Replay(state, program);
    replay.use(input.layout());
    while (!unmerged.isEmpty()) {
      Chunk chunk = unmerged.remove();
      await(chunk.placed);
      if (chunk.start != merged) {
        return true;
      }
      await(chunk.done);
      PartEnd end = chunk.end;
      if (end == null) {
        return false;
      }
      fitLengthTo(chunk);
      // The carried state grows by many small steps, which are not all seen as claims.
      HeapShare.claim(chunk.sums.keys.bytes() + chunk.trace.size());
      sums.add(chunk.sums.keys);
      state.tally.add(chunk.counts);
      runSteps(replay, chunk.trace, end);
      merged = end.offset();
      input.noteProgress(merged);
      lines += end.lines();
      if (chunk.printed.length() > 0) {
        state.header.printIfDue();
      }
      state.streams.standardOutput.flushWith(chunk.printed);
      if (pace != null && pace.isSlowerShared(merged)) {
        return false;
      }
      offerChunks(chunk);
    }
    return false;
  }

  private void runSteps(Replay replay, Trace trace, PartEnd end) throws IOException {
    double before = state.numbers[SpecialVariable.NR.slot()];
    double beforeInFile = state.numbers[SpecialVariable.FNR.slot()];
    try {
      replay.run(trace, before, beforeInFile);
    } catch (Fault failure) {
      // What a step has done cannot be done again, so its record is found for the message.
      stop();
      List<Value> own = replay.hasRecord() ? state.record.save() : null;
      input.skipTo(merged, lines);
      for (long left = replay.record; left > 0 && input.source().next(); left--) {
        state.record.set(input.source().row());
      }
      if (own != null) {
        state.record.restore(own);
      }
      throw failure;
    }
    replay.finish(end, before, beforeInFile);
  }

  /** A script that leaves much more than it reads gets shorter chunks, which take less memory. */
  private void fitLengthTo(Chunk chunk) {
    // A trace is read on another core, which is quicker while it is still in a cache.
    long left =
        chunk.printed.length() + chunk.sums.keys.bytes() + TRACE_WEIGHT * chunk.trace.size();
    long read = chunk.to - chunk.from;
    long fitting = read * Math.min((long) LEFT_PER_BYTE * chunkBytes, chunkBudget / 2) / (left + 1);
    mostLength = (int) Math.min(chunkBytes, Math.max(fitting, FIRST_LENGTH));
  }

  private void await(CountDownLatch latch) {
    try {
      do {
        state.control.poll();
      } while (!latch.await(POLL_MILLIS, TimeUnit.MILLISECONDS) && hasThreads());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Fault(Control.CANCELLED, e);
    }
  }

  private boolean hasThreads() {
    boolean any = false;
    for (Thread thread : threads) {
      any |= thread.isAlive();
    }
    return any;
  }

  /**
   * Ends the threads and drops the chunks that wait, which frees their memory. A chunk that is
   * being merged is the last. No thread is interrupted, since that would close the file.
   */
  private void stop() {
    isStopped = true;
    unmerged.clear();
    lastOffered = null;
    helpers.stop(Control.CANCELLED);
    for (int i = 0; i < threads.size(); i++) {
      waiting.add(Optional.empty());
    }
    for (Thread thread : threads) {
      Threads.awaitEnd(thread);
    }
    threads.clear();
    waiting.clear();
  }
}
