package io.mrawk.runtime.stream;

import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A host's records as the text that a script reads. RS divides it, as it would a pipe's. */
public final class BatchInput extends BlockInput {
  /** Gives the text a batch at a time. */
  @FunctionalInterface
  public interface Source {
    /** The next bytes, which hold until the next call, or null at the end. */
    @Nullable Str next() throws IOException;
  }

  private final Source source;
  private @Nullable Str unread = Str.EMPTY;

  public BatchInput(Source source) {
    this.source = source;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    Str batch = unread != null && unread.isEmpty() ? source.next() : unread;
    if (batch == null) {
      unread = null;
      return -1;
    }
    int count = Math.min(length, batch.length());
    System.arraycopy(batch.bytes, batch.start, into, offset, count);
    unread = batch.slice(count, batch.length());
    return count;
  }
}
