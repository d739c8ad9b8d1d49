package io.mrawk.runtime.stream;

import java.io.IOException;
import java.io.OutputStream;

/** A host's stream, written in turns by the script and by the threads that relay its commands. */
final class SharedSink extends BlockOutput {
  private OutputStream stream;
  private final Object turn;
  private volatile boolean cutOff;

  SharedSink(OutputStream stream, Object turn) {
    this.stream = stream;
    this.turn = turn;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    synchronized (turn) {
      if (cutOff) {
        throw new IOException("the run is over");
      }
      stream.write(bytes, offset, length);
      stream.flush();
    }
  }

  /** Sends later writes to another stream. */
  void switchTo(OutputStream other) {
    synchronized (turn) {
      stream = other;
    }
  }

  /** Keeps a thread that the run has left behind from writing later. */
  void cutOff() {
    cutOff = true;
  }
}
