package io.mrawk.runtime.stream;

import io.mrawk.runtime.Fault;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A destination of {@code print}. Statements write straight into its buffer. */
public final class Output {
  static final String STANDARD_OUTPUT = "standard output";

  static final int BUFFERED = 64 << 10;

  /** A script may write to thousands of files at once. */
  static final int BUFFERED_FOR_FILES = 16 << 10;

  public static final int UNBUFFERED = 0;

  public final ByteBuilder buffer = new ByteBuilder();

  private final OutputStream sink;
  private final String name;
  private final int threshold;
  private long flushed;

  /** Null unless output may have to be taken back. Every statement then goes past the threshold. */
  private @Nullable HeldOutput held;

  private int limit;

  /** How much of the buffer can no longer be taken back, and whether there is more. */
  private int released;

  private boolean isHeld;

  public Output(OutputStream sink, String name, int threshold) {
    this.sink = sink;
    this.name = name;
    this.threshold = threshold;
    limit = threshold;
  }

  /** Passes the buffer on if it is full. Only whole statements ever leave it. */
  public void endStatement() {
    if (buffer.length() > limit) {
      passOrHold();
    }
  }

  private void passOrHold() {
    if (held != null && held.isHolding()) {
      if (!isHeld) {
        isHeld = true;
        held.add(this);
      }
    } else {
      release();
    }
  }

  /** Has what is printed wait, whenever {@code by} is holding. */
  Output heldBy(@Nullable HeldOutput by) {
    held = by;
    limit = by == null ? threshold : -1;
    return this;
  }

  /** Lets go what was held back. */
  void release() {
    isHeld = false;
    released = buffer.length();
    if (released > threshold) {
      flush();
    }
  }

  /** Drops what was held back. */
  void takeBack() {
    buffer.setLength(released);
    isHeld = false;
  }

  /** The bytes printed so far, passed on or not. */
  public long total() {
    return flushed + buffer.length();
  }

  public void flush() {
    if (isHeld && held != null) {
      held.noteEscape();
    }
    released = 0;
    pass(buffer);
  }

  /** Passes on what was printed elsewhere, after all that was printed here, and empties it. */
  public void flushWith(ByteBuilder printed) {
    flush();
    pass(printed);
  }

  private void pass(ByteBuilder printed) {
    int length = printed.length();
    if (length > 0) {
      flushed += length;
      printed.setLength(0);
      try {
        sink.write(printed.array(), 0, length);
        sink.flush();
      } catch (IOException e) {
        Fault fault = Fault.cannot("write to " + name, e);
        throw name.equals(STANDARD_OUTPUT) ? fault.inStandardOutput() : fault;
      }
    }
  }

  void close() {
    try (OutputStream closing = sink) {
      flush();
    } catch (IOException e) {
      throw Fault.cannot("write to " + name, e);
    }
  }
}
