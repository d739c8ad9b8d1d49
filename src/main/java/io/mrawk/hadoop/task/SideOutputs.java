package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.TaskFiles.OpenFile;
import io.mrawk.job.Phase;
import io.mrawk.job.ShippedNames;
import io.mrawk.text.BlockOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names under {@code output/} that a script prints to, as files in the job's output directory.
 */
final class SideOutputs {
  private static final String PREFIX = "output/";

  /** Hadoop cannot append, so a file stays open for a while in case the script comes back to it. */
  private static final int MOST_IDLE = 32;

  private static final long MOST_IDLE_BYTES = 32L << 20;

  private final TaskFiles files;
  private final Phase phase;

  /** For each name, how many files it has had since it was last emptied. */
  private final Map<String, Integer> pieces = new HashMap<>();

  private final Map<String, OpenFile> idle = new LinkedHashMap<>();
  private final Set<String> inUse = new HashSet<>();
  private long idleBytes;

  SideOutputs(TaskFiles files, Phase phase) {
    this.files = files;
    this.phase = phase;
  }

  /** Null if the name is no side output's. */
  @Nullable OutputStream open(String written, boolean append) throws IOException {
    if (!ShippedNames.withoutDots(written).startsWith(PREFIX)) {
      return null;
    }
    String name = ShippedNames.withoutDots(written).substring(PREFIX.length());
    check(name);
    OpenFile kept = takeIdle(name);
    if (!append) {
      empty(name, kept);
    }
    OpenFile file =
        append && kept != null
            ? kept
            : files.create(piece(name, pieces.merge(name, 1, Integer::sum)));
    inUse.add(name);
    return new BlockOutput() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        file.write(bytes, offset, length);
      }

      @Override
      public void close() {
        leave(name, file);
      }
    };
  }

  private void check(String name) throws IOException {
    if (phase == Phase.COMBINE) {
      throw new IOException(
          "a combiner may see a record any number of times, so it has no side outputs");
    }
    if (inUse.contains(name)) {
      throw new IOException("it is already open under another spelling");
    }
    for (String part : name.split("/", -1)) {
      if (part.isEmpty() || part.startsWith(".") || part.startsWith("_")) {
        throw new IOException(
            "no part of a side output's name may be empty, or start with '.' or '_'");
      }
      if (!part.codePoints().allMatch(TaskFiles::isFitForName)) {
        throw new IOException(
            "a side output's name must be UTF-8, with no ':', backslash or control character");
      }
    }
  }

  private void empty(String name, @Nullable OpenFile kept) {
    if (kept != null) {
      kept.close();
    }
    for (int number = pieces.getOrDefault(name, 0); number > 1; number--) {
      files.delete(piece(name, number));
    }
    pieces.remove(name);
  }

  private String piece(String name, int number) {
    return name
        + files.taskSuffix()
        + (number == 1 ? "" : String.format(Locale.ROOT, "-%05d", number))
        + TaskFiles.compressionSuffix(name);
  }

  private void leave(String name, OpenFile file) {
    inUse.remove(name);
    if (file.hasLargeEncoder()) {
      file.close();
      return;
    }
    idle.put(name, file);
    idleBytes += file.heldBytes();
    while (idle.size() > MOST_IDLE || idleBytes > MOST_IDLE_BYTES) {
      Objects.requireNonNull(takeIdle(idle.keySet().iterator().next())).close();
    }
  }

  private @Nullable OpenFile takeIdle(String name) {
    OpenFile file = idle.remove(name);
    idleBytes -= file == null ? 0 : file.heldBytes();
    return file;
  }
}
