package io.mrawk;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.WholeRecords;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The script's side of a session. To the script it is standard input, and whenever that has no
 * record to give, the host gets its turn. Only one of the two threads runs at a time.
 */
final class Requests extends InputStream {
  private @Nullable Execution execution;
  private @Nullable Runnable task;
  private ByteBuffer record = ByteBuffer.allocate(0);
  private boolean inTask;
  private boolean inputEnded;
  private boolean finishing;

  /** Spares a caller that may never need this class from loading it to be verified. */
  InputStream stream() {
    return this;
  }

  /** Runs the rules, and then goes on serving until the host has finished. */
  void serveAround(Execution running) {
    execution = running;
    running.runRules();
    inputEnded = true;
    while (!finishing) {
      serveOne();
    }
  }

  private void serveOne() {
    Objects.requireNonNull(execution).awaitHost();
    Runnable next = task;
    task = null;
    if (next != null) {
      inTask = true;
      next.run();
      inTask = false;
    }
  }

  void submit(Runnable work) {
    task = work;
  }

  /** False if the script reads no more. */
  boolean offer(byte[] bytes) {
    if (!inputEnded) {
      record = WholeRecords.encode(bytes);
    }
    return !inputEnded;
  }

  void endInput() {
    inputEnded = true;
  }

  void finish() {
    inputEnded = true;
    finishing = true;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    if (inTask && !inputEnded) {
      throw new Fault("a function that the host calls cannot wait for a pushed record");
    }
    while (!record.hasRemaining() && !inputEnded) {
      serveOne();
    }
    int count = Math.min(length, record.remaining());
    record.get(bytes, offset, count);
    return count == 0 ? -1 : count;
  }
}
