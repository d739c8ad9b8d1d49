package io.mrawk.hadoop.task;

import io.mrawk.host.Host;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** What a task gives its script: side outputs, and counters and progress for its input. */
final class ScriptHost extends Host {
  /** Null in the sandbox. */
  @Nullable SideOutputs sideOutputs;

  @Nullable WorkingFiles workingFiles;

  /** Null if Hadoop's own reader gives the records, and counts them. */
  @Nullable SplitFile split;

  @Override
  public @Nullable OutputStream namedOutput(String name, boolean append) throws IOException {
    OutputStream sideOutput = sideOutputs == null ? null : sideOutputs.open(name, append);
    if (sideOutput == null && workingFiles != null) {
      workingFiles.expectPrint(name, append);
    }
    return sideOutput;
  }

  @Override
  public void countInput(long lines, long bytes) throws IOException {
    if (split != null) {
      split.count(lines, bytes);
    }
  }
}
