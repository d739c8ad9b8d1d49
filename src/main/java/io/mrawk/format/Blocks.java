package io.mrawk.format;

import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Text that a host hands over a block at a time, and that is read where it lies. */
@FunctionalInterface
public interface Blocks {
  /** The next block, whose bytes the host leaves alone from now on; null if there is none. */
  @Nullable Str next() throws IOException;

  /** Whether more may come, though {@link #next} has no block now. */
  default boolean isPaused() {
    return false;
  }
}
