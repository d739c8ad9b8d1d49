package io.mrawk.runtime.stream;

import io.mrawk.runtime.record.RecordSource;
import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A host's source as the text that a script reads. RS divides it, as it would a pipe's. */
public final class BatchInput extends BlockInput {
  private final RecordSource source;
  private @Nullable Str unread = Str.EMPTY;

  public BatchInput(RecordSource source) {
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
