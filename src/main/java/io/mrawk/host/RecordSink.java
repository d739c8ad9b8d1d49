package io.mrawk.host;

import java.io.IOException;

/** Takes what a script prints, a record at a time. */
@FunctionalInterface
public interface RecordSink {
  /** The bytes are without their terminator, and are valid only during the call. */
  void record(byte[] bytes, int from, int to) throws IOException;

  /** Called after the last record. */
  default void finish() throws IOException {}
}
