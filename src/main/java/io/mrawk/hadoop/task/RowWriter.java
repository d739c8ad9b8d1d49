package io.mrawk.hadoop.task;

import org.apache.hadoop.streaming.io.TextInputWriter;

/** Gives a forked reducer the rows of {@link CsvKeys} without their keys. */
public final class RowWriter extends TextInputWriter {
  @Override
  public void writeKey(Object key) {}
}
