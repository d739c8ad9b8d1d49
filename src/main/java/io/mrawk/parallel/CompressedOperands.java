package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.format.ReadAhead;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.text.HeapShare;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks the current operand and the next few, each on a thread of its own. Which are next is a
 * guess, so their text and their failures count only once the script reaches them.
 */
final class CompressedOperands {
  private static final int MOST_FILES_AHEAD = 8;

  /** The text that may wait for the script, in all files together. */
  private static final long MOST_BYTES = 128 << 20;

  /** That text may take this part of the heap, and the decoders of later files as much again. */
  private static final int HEAP_PARTS = 16;

  /** Enough for bzip2, zstd, LZ4, and xz at its usual level. */
  private static final long USUAL_DECODER_BYTES = 16 << 20;

  private static final int USUAL_COMPRESSION = 4;

  /** A file that is being unpacked, and how it looked before it was opened. */
  private record Started(Path path, BasicFileAttributes attributes, InputStream text) {
    boolean isCurrent(Path file, BasicFileAttributes now) {
      return path.equals(file)
          && Objects.equals(attributes.fileKey(), now.fileKey())
          && attributes.size() == now.size()
          && attributes.lastModifiedTime().equals(now.lastModifiedTime());
    }

    void discard() {
      try {
        text.close();
      } catch (IOException e) {
        // The script never opened this file, so it must not hear of it.
      }
    }
  }

  private final RunState state;
  private final long bytesPerFile;
  private final long bytesPerDecoder;
  private final Queue<ReadAhead.Block> spareBlocks = new ConcurrentLinkedQueue<>();
  private final Map<Str, Started> waiting = new HashMap<>();
  private int filesAhead;

  CompressedOperands(RunState state, Threading threading) {
    this.state = state;
    long share = HeapShare.part(HEAP_PARTS);
    // A file's time is too coarse to show each change that the script itself might make.
    if (threading.isWholeRun && !state.program.facts().writesFilesOrRunsCommands()) {
      int wanted = Math.min(threading.threads, MOST_FILES_AHEAD);
      filesAhead = (int) Math.min(wanted, share / USUAL_DECODER_BYTES);
    }
    bytesPerFile = filesAhead == 0 ? 0 : Math.min(MOST_BYTES, share) / (filesAhead + 1);
    bytesPerDecoder = share / Math.max(filesAhead, 1);
    if (filesAhead > 0) {
      // The share lasts as long as the thread, which ends with the run.
      HeapShare.open(HeapShare.ofScript(), state.memory, this::close);
    }
  }

  /** Opens an operand; {@code next} is the index in ARGV of the one after it. */
  RowSource open(Str name, long next) throws IOException {
    Started file = Threading.mayReadAhead() ? start(name, waiting.remove(name)) : null;
    if (file == null) {
      return state.streams.openInput(name);
    }
    state.program.optimizer().expect(USUAL_COMPRESSION * file.attributes.size());
    List<Str> coming = operandsFrom(next);
    for (Str guess : new ArrayList<>(waiting.keySet())) {
      if (!coming.contains(guess)) {
        Objects.requireNonNull(waiting.remove(guess)).discard();
      }
    }
    for (Str operand : coming) {
      Started later = waiting.containsKey(operand) ? null : start(operand, null);
      if (later != null) {
        waiting.put(operand, later);
      }
    }
    return state.streams.sources.read(file.text, name.toString());
  }

  private List<Str> operandsFrom(long first) {
    AwkArray arguments = state.specials.array(SpecialVariable.ARGV);
    double end = state.specials.value(SpecialVariable.ARGC).toNumber();
    List<Str> names = new ArrayList<>();
    state.input.waitingFiles.stream().limit(filesAhead).forEach(names::add);
    for (long index = first; index < end && index < first + 2L * filesAhead; index++) {
      int cell = arguments.cell(index, false);
      if (names.size() < filesAhead
          && cell != AwkArray.ABSENT
          && arguments.get(cell).content() instanceof Str name
          && state.input.assignmentIn(name) == null) {
        names.add(name);
      }
    }
    return names;
  }

  /**
   * Starts on a file, unless an earlier start still holds. Null leaves it to be opened in the usual
   * way, which says what is wrong, and may wait for a FIFO.
   */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Started start(Str name, @Nullable Started earlier) {
    Started started = null;
    try {
      Path path = state.streams.files.locateToRead(name);
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (earlier != null && earlier.isCurrent(path, attributes)) {
        started = earlier;
      } else if (state.streams.files.isCompressed(name)) {
        InputStream text = DetectedInput.of(FileAccess.read(path), name.toString());
        started =
            new Started(
                path, attributes, new ReadAhead(text, bytesPerFile, bytesPerDecoder, spareBlocks));
      }
      return started;
    } catch (IOException | RuntimeException refused) {
      return null;
    } finally {
      if (earlier != null && started != earlier) {
        earlier.discard();
      }
    }
  }

  /** Stops work on the files that the script has not reached. Each is then unpacked in its turn. */
  void close() {
    filesAhead = 0;
    for (Started file : waiting.values()) {
      file.discard();
    }
    waiting.clear();
    spareBlocks.clear();
  }
}
