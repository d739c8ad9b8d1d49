package io.mrawk.runtime.record;

import org.jspecify.annotations.Nullable;

/** Records that the host has already divided, so that RS has no say in them. */
public interface RecordSource {
  /** Whether the next record has yet to come. The main rules then return to the host. */
  boolean isPaused();

  /** The next record, or null at the end. This waits if the source is paused. */
  byte @Nullable [] next();
}
