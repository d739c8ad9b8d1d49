package io.mrawk.runtime.record;

import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A host's input, in pieces. Files and streams are read in raw blocks instead. */
@FunctionalInterface
public interface RecordSource {
  /** The next piece, or null at the end. This waits if the source is paused. */
  @Nullable Str next() throws IOException;

  /**
   * Whether each piece is one record, whatever RS is, in bytes that never change. Otherwise it is
   * text for the format to divide, and holds only until the next call.
   */
  default boolean isDivided() {
    return false;
  }

  /** Whether the next record has yet to come. The main rules then return to the host. */
  default boolean isPaused() {
    return false;
  }
}
