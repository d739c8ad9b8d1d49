package io.mrawk.hadoop.shuffle;

import java.io.IOException;

/** Takes records of text as bytes. One thread at a time may call it. */
public interface ByteCollector {
  /** The bytes are free again on return. */
  void collect(byte[] bytes, int keyStart, int keyEnd, int valueStart, int valueEnd)
      throws IOException;
}
