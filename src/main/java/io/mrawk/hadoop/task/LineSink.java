package io.mrawk.hadoop.task;

import java.io.IOException;

/** Takes what a script prints, a line at a time. */
@FunctionalInterface
interface LineSink {
  /** The bytes are without their line end, and are valid only during the call. */
  void line(byte[] bytes, int from, int to) throws IOException;

  /** Called after the last line of a run that succeeded. */
  default void finish() throws IOException {}
}
