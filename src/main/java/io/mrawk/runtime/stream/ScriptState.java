package io.mrawk.runtime.stream;

import io.mrawk.text.Str;
import java.util.Map;

/** What a run's streams need to know of its script's variables. */
public interface ScriptState {
  /** What a command started now should see. */
  Map<String, String> environment();

  /** False if {@link #readTimeout} is 0 throughout the run. */
  boolean maySetReadTimeout();

  /** The milliseconds that a read from this file or command may wait, or 0 for no limit. */
  long readTimeout(Str name);

  /** Whether the script reads from this file or command again after a read has timed out. */
  boolean isRetried(Str name);
}
