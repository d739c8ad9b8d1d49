package io.mrawk.hadoop.task;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a failure to read a task's input. To {@code getline < "-"} that is only a result of -1,
 * and the script would go on to succeed with part of its records.
 */
final class WatchedInput extends BlockInput {
  private final InputStream input;
  private volatile @Nullable Exception failure;

  WatchedInput(InputStream input) {
    this.input = input;
  }

  @Nullable Exception failure() {
    return failure;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    try {
      return input.read(into, offset, length);
    } catch (IOException | RuntimeException e) {
      failure = e;
      throw e;
    }
  }
}
