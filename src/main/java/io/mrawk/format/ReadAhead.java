package io.mrawk.format;

import io.mrawk.analysis.Threads;
import io.mrawk.text.BlockInput;
import io.mrawk.text.HeapShare;
import io.mrawk.text.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a large file on a thread of its own, so that copying it out of the kernel, a fifth or more
 * of a simple script's time, happens on another core. So does unpacking a compressed file.
 */
public final class ReadAhead extends BlockInput implements Runnable {
  /** Free bytes before a block's data, where a reader can put the record that it has begun. */
  static final int HEADROOM = 1 << 10;

  private static final int BLOCKS = 8;

  /** Text that has been read cannot be given back, so it may take only this part of the heap. */
  private static final int HEAP_PARTS = 128;

  /** Data from {@link #HEADROOM} up to {@code end}. No data means the end of the file. */
  public static final class Block {
    final byte[] bytes = new byte[HEADROOM + RecordReader.USUAL_CAPACITY + RecordReader.PADDING];
    int end = HEADROOM;
  }

  private final InputStream file;
  private final int mostBlocks;
  private final long decoderBytes;

  /** Blocks to fill again. Without these, the reader keeps each block. */
  private final @Nullable Queue<Block> spare;

  private final Thread thread = new Thread(this, "mrawk-read-ahead");
  private final Deque<Block> ready = new ArrayDeque<>();
  private @Nullable Throwable failure;
  private boolean ended;

  /** Whether the script has asked for any of the text. */
  private boolean isWanted;

  /** How much of the first block {@link #read} has handed out. */
  private int taken;

  ReadAhead(InputStream file) {
    this(file, 0, Long.MAX_VALUE, null);
  }

  /** False if the heap is so small that a script might miss the room for a few blocks. */
  public static boolean fitsHeap() {
    return HeapShare.part(HEAP_PARTS) >= (long) BLOCKS * RecordReader.USUAL_CAPACITY;
  }

  /**
   * Reads about {@code bytes} ahead. Blocks that wait so long would each be moved by the collector,
   * so it is cheaper to copy from them and put them back among the {@code spare} ones.
   *
   * @param decoderBytes a decoder that needs more waits until the script asks for the text
   */
  public ReadAhead(InputStream file, long bytes, long decoderBytes, @Nullable Queue<Block> spare) {
    this.file = file;
    long fitting = Math.min(bytes, HeapShare.part(HEAP_PARTS));
    this.mostBlocks = (int) Math.max(BLOCKS, fitting / RecordReader.USUAL_CAPACITY);
    this.decoderBytes = decoderBytes;
    this.spare = spare;
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  @SuppressWarnings("try") // The share acts on the claims that a decoder makes.
  public void run() {
    try (HeapShare unused = HeapShare.open(decoderBytes, () -> 0, this::awaitTurn)) {
      for (boolean more = true; more; ) {
        Block used = spare == null ? null : spare.poll();
        Block block = used == null ? new Block() : used;
        fill(block);
        more = offer(block);
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      end(e);
    }
  }

  private synchronized void awaitTurn() {
    try {
      while (!isWanted && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (ended) {
      throw new LimitException("the file was closed before its turn");
    }
  }

  private void fill(Block block) throws IOException, InterruptedException {
    int full = HEADROOM + RecordReader.USUAL_CAPACITY;
    block.end = HEADROOM;
    try {
      for (int count = 0; count >= 0 && block.end < full; block.end += Math.max(0, count)) {
        count = file.read(block.bytes, block.end, full - block.end);
      }
    } catch (IOException e) {
      // The script gets what came before the failure, as it would with no thread.
      if (block.end > HEADROOM) {
        offer(block);
      }
      throw e;
    }
  }

  private synchronized boolean offer(Block block) throws InterruptedException {
    if (block.end == HEADROOM) {
      end(null);
      return false;
    }
    ready.add(block);
    notifyAll();
    while (ready.size() == mostBlocks && !ended) {
      wait();
    }
    return !ended;
  }

  private synchronized void end(@Nullable Throwable cause) {
    failure = cause;
    ended = true;
    notifyAll();
  }

  /** Waits for the first block; null at the end of the file. */
  private @Nullable Block first() throws IOException {
    if (!isWanted) {
      isWanted = true;
      notifyAll();
    }
    try {
      while (ready.isEmpty() && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    if (ready.isEmpty() && failure instanceof Error error) {
      throw error;
    }
    if (ready.isEmpty() && failure != null) {
      throw new IOException(failure.getMessage(), failure);
    }
    return ready.peek();
  }

  private void dropFirst() {
    Block block = ready.remove();
    if (spare != null) {
      spare.add(block);
    }
    taken = 0;
    // Waking the thread costs a system call, so it waits until there is room for several.
    if (ready.size() == mostBlocks - BLOCKS / 2) {
      notifyAll();
    }
  }

  /** The next block to keep, with no copy; null if it must be copied or the file has ended. */
  synchronized @Nullable Block takeBlock() throws IOException {
    Block block = taken == 0 && spare == null ? first() : null;
    if (block != null) {
      dropFirst();
    }
    return block;
  }

  @Override
  protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
    Block block = first();
    if (block == null) {
      return -1;
    }
    int count = Math.min(length, block.end - HEADROOM - taken);
    System.arraycopy(block.bytes, HEADROOM + taken, target, offset, count);
    taken += count;
    if (HEADROOM + taken == block.end) {
      dropFirst();
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    end(null);
    Threads.awaitEnd(thread);
    ready.clear();
    file.close();
  }
}
