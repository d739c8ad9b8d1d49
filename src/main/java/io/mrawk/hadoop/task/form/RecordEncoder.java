package io.mrawk.hadoop.task.form;

import io.mrawk.text.ByteBuilder;
import java.io.IOException;

/** Writes one of Hadoop's records as the line that a script reads. */
@FunctionalInterface
public interface RecordEncoder {
  /** Appends the line, with its newline. Hadoop reuses the key and value, so keep neither. */
  void encode(Object key, Object value, ByteBuilder out) throws IOException;
}
