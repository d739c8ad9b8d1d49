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
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input into a bounded window on a thread of its own. Copying a file out of the kernel, a
 * fifth or more of a simple script's time, then happens on another core, and so does unpacking. The
 * run's reader takes the text in order, or threads take chunks of it by offset.
 */
public final class ReadAhead extends BlockInput implements Runnable, SharedText {
  /** Free bytes before a block's data, where a reader can put the record that it has begun. */
  static final int HEADROOM = 1 << 10;

  private static final int BLOCKS = 8;

  /** Text that has been read cannot be given back, so it may take only this part of the heap. */
  private static final int HEAP_PARTS = 128;

  /** Threads wait no longer for text, since the lines that came before it need their answers. */
  private static final long PATIENCE_NANOS = 20_000_000;

  /** Data from {@link #HEADROOM} up to {@code end}, which starts at {@code offset} of the input. */
  public static final class Block {
    final byte[] bytes;
    int end = HEADROOM;
    private long offset;

    private Block(int capacity) {
      bytes = new byte[HEADROOM + capacity + RecordReader.PADDING];
    }

    private int room() {
      return bytes.length - RecordReader.PADDING - end;
    }

    private long endOffset() {
      return offset + end - HEADROOM;
    }
  }

  final InputStream file;
  private final boolean isPipe;
  private final long decoderBytes;

  /** Blocks to fill again. Without these, the reader keeps each block. */
  private final @Nullable Queue<Block> spare;

  private final Thread thread = new Thread(this, "mrawk-read-ahead");
  private final Deque<Block> ready = new ArrayDeque<>();
  private int mostBlocks = BLOCKS;
  private @Nullable Throwable failure;

  /** Whether the thread is to read no more, and whether it has then ended. */
  private boolean isStopped;

  private boolean ended;

  /** Where the input ends; {@link Long#MAX_VALUE} until that has been seen. */
  private long inputEnd = Long.MAX_VALUE;

  /** The offsets up to which the thread has read, and up to which the run's reader has. */
  private long filled;

  private long position;
  private boolean wasSlow;

  /** Whether the script has asked for any of the text. */
  private boolean isWanted;

  ReadAhead(InputStream file) {
    this(file, 0, Long.MAX_VALUE, null);
  }

  /** Goes on with a pipe, of which so many bytes have been read. */
  ReadAhead(InputStream pipe, long offset) {
    this(pipe, true, offset, Long.MAX_VALUE, new ConcurrentLinkedQueue<>());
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
    this(file, false, 0, decoderBytes, spare);
    makeRoom(bytes);
  }

  private ReadAhead(
      InputStream file,
      boolean isPipe,
      long offset,
      long decoderBytes,
      @Nullable Queue<Block> spare) {
    this.file = file;
    this.isPipe = isPipe;
    filled = offset;
    position = offset;
    this.decoderBytes = decoderBytes;
    this.spare = spare;
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  @SuppressWarnings("try") // The share acts on the claims that a decoder makes.
  public void run() {
    try (HeapShare unused = HeapShare.open(decoderBytes, () -> 0, this::awaitTurn)) {
      for (Block block = blockToFill(); block != null; block = blockToFill()) {
        add(block, file.read(block.bytes, block.end, block.room()));
      }
      end(null);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      end(e);
    }
  }

  private synchronized void awaitTurn() {
    try {
      while (!isWanted && !isStopped) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (isStopped) {
      throw new LimitException("the file was closed before its turn");
    }
  }

  /** Waits for room in the window; null if there is no more to read. */
  private synchronized @Nullable Block blockToFill() throws InterruptedException {
    Block block = ready.peekLast();
    if (block == null || block.room() == 0) {
      while (ready.size() >= mostBlocks && !isStopped) {
        wait();
      }
      Block used = spare == null ? null : spare.poll();
      block = used == null ? new Block(RecordReader.USUAL_CAPACITY) : used;
      block.end = HEADROOM;
      block.offset = filled;
      ready.add(block);
    }
    return isStopped || filled == inputEnd ? null : block;
  }

  /** The text of each read is passed on at once, since a pipe's next read may take long. */
  private synchronized void add(Block block, int count) {
    if (count < 0) {
      inputEnd = filled;
    } else {
      block.end += count;
      filled += count;
    }
    notifyAll();
  }

  private synchronized void end(@Nullable Throwable cause) {
    failure = cause;
    ended = true;
    notifyAll();
  }

  /** Waits until the text before an offset has been read; false if it has not. */
  private boolean await(long offset, long nanos) {
    if (!isWanted) {
      isWanted = true;
      notifyAll();
    }
    try {
      long start = System.nanoTime();
      for (long left = nanos; filled < offset && !ended && left > 0; ) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
        left = nanos - (System.nanoTime() - start);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    wasSlow |= nanos > 0 && filled < offset && !ended;
    return filled >= offset;
  }

  /** The next block to keep, with no copy; null if it must be copied or the file has ended. */
  synchronized @Nullable Block takeBlock() {
    Block block = spare == null && await(position + 1, Long.MAX_VALUE) ? ready.element() : null;
    if (block == null || block.offset != position || block.room() > 0) {
      return null;
    }
    position(block.endOffset());
    return block;
  }

  @Override
  protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
    if (await(position + 1, Long.MAX_VALUE)) {
      int count = readAt(position, target, offset, length);
      position(position + count);
      return count;
    }
    if (!ended) {
      throw new InterruptedIOException();
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw new IOException(failure.getMessage(), failure);
    }
    return -1;
  }

  @Override
  public synchronized int readAt(long offset, byte[] into, int at, int length) throws IOException {
    if (!await(offset + 1, PATIENCE_NANOS) && offset >= inputEnd) {
      return -1;
    }
    for (Block block : ready) {
      if (block.offset <= offset && offset < block.endOffset()) {
        int count = (int) Math.min(length, block.endOffset() - offset);
        System.arraycopy(block.bytes, HEADROOM + (int) (offset - block.offset), into, at, count);
        return count;
      }
    }
    throw new IOException("the text is not in the window");
  }

  @Override
  public synchronized long chunkEnd(long start, int length, boolean mayWait) {
    // The margin is for the rest of the chunk's last record.
    int margin = length / 16;
    if (await(start + length + margin, mayWait ? PATIENCE_NANOS : 0) || filled == inputEnd) {
      return Math.min(start + length, filled);
    }
    return mayWait && filled - start > 2L * margin ? filled - margin : start;
  }

  /** How many bytes wait for the run's reader. */
  public synchronized long backlog() {
    return filled - position;
  }

  /** Whether text has been asked for in vain since the last call, though more may come. */
  public synchronized boolean wasSlow() {
    boolean answer = wasSlow;
    wasSlow = false;
    return answer;
  }

  @Override
  public synchronized long position() {
    return position;
  }

  @Override
  public synchronized void position(long offset) {
    position = offset;
    release(offset);
  }

  @Override
  public long size() {
    return Long.MAX_VALUE;
  }

  @Override
  public synchronized long makeRoom(long bytes) {
    long fitting = Math.min(bytes, HeapShare.part(HEAP_PARTS));
    mostBlocks = (int) Math.max(mostBlocks, fitting / RecordReader.USUAL_CAPACITY);
    notifyAll();
    return (long) mostBlocks * RecordReader.USUAL_CAPACITY;
  }

  @Override
  public synchronized void restore(byte[] bytes, int from, int to) {
    Block block = new Block(to - from);
    System.arraycopy(bytes, from, block.bytes, HEADROOM, to - from);
    block.end += to - from;
    block.offset = position - (to - from);
    ready.addFirst(block);
  }

  @Override
  public synchronized void release(long offset) {
    while (!ready.isEmpty()
        && ready.element().room() == 0
        && ready.element().endOffset() <= offset) {
      Block block = ready.remove();
      if (spare != null && block.end == HEADROOM + RecordReader.USUAL_CAPACITY) {
        spare.add(block);
      }
      // Waking the thread costs a system call, so it waits until there is room for several.
      if (ready.size() == mostBlocks - BLOCKS / 2) {
        notifyAll();
      }
    }
  }

  /** Ends the thread after its current read, without waiting for that or closing the input. */
  public synchronized void stop() {
    isStopped = true;
    notifyAll();
  }

  @Override
  public void close() throws IOException {
    stop();
    if (isPipe) {
      // A named pipe is read through a channel, whose blocked read ends at an interrupt.
      thread.interrupt();
    }
    Threads.awaitEnd(thread);
    ready.clear();
    file.close();
  }
}
