package io.mrawk.runtime.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.mrawk.runtime.SystemErrors;
import io.mrawk.text.BlockInput;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A pipe or device whose reads obey READ_TIMEOUT. Java cannot limit such a read, so another thread
 * makes it. A read that is late goes on, and its bytes go to the next caller.
 */
final class TimedInput extends BlockInput {
  private static final int BLOCK = 64 << 10;

  private final InputStream source;
  private final Str name;
  private final ScriptState script;

  /** Null until the script sets a timeout. */
  private @Nullable ExecutorService thread;

  private @Nullable Future<Integer> pending;
  private byte[] block = {};
  private ByteBuffer unread = ByteBuffer.allocate(0);

  /** As in gawk, a timeout ends the input unless the script has asked to try again. */
  private boolean abandoned;

  TimedInput(InputStream source, Str name, ScriptState script) {
    this.source = source;
    this.name = name.compact();
    this.script = script;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (abandoned) {
      return -1;
    }
    long millis = script.readTimeout(name);
    if (thread == null && millis <= 0) {
      return source.read(into, offset, length);
    }
    if (!unread.hasRemaining()) {
      int count = await(millis > 0 ? millis : Long.MAX_VALUE);
      if (count < 0) {
        return count;
      }
      unread = ByteBuffer.wrap(block, 0, count);
    }
    int taken = Math.min(length, unread.remaining());
    unread.get(into, offset, taken);
    return taken;
  }

  private int await(long millis) throws IOException {
    if (thread == null) {
      block = new byte[BLOCK];
      thread =
          Executors.newSingleThreadExecutor(
              work -> {
                Thread daemon = new Thread(work, "mrawk-timed-read");
                daemon.setDaemon(true);
                return daemon;
              });
    }
    pending = pending == null ? thread.submit(() -> source.read(block)) : pending;
    IOException failure;
    try {
      int count = pending.get(millis, MILLISECONDS);
      pending = null;
      return count;
    } catch (TimeoutException e) {
      failure = new IOException(SystemErrors.TIMED_OUT, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure = new InterruptedIOException("Interrupted system call");
    } catch (ExecutionException e) {
      pending = null;
      failure = e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
    abandoned = !script.isRetried(name);
    throw failure;
  }

  @Override
  public void close() throws IOException {
    if (thread != null) {
      thread.shutdownNow();
    }
    source.close();
  }
}
