package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.InputThreads;
import io.mrawk.eval.RunState;
import io.mrawk.format.Layout;
import io.mrawk.format.ReadAhead;
import io.mrawk.format.RecordReader;
import io.mrawk.format.SharedText;
import io.mrawk.format.TextSource;
import io.mrawk.format.parquet.ParquetSource;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Option;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a run uses more than one thread for a large input: to share its records out, or else to read
 * it ahead.
 */
public final class Threading implements InputThreads {
  private static final int CHUNK_BYTES = 2 << 20;

  /** A smaller file is done before more threads would have warmed up. */
  private static final int FEWEST_CHUNKS = 4;

  private static final int WORTH_READING_AHEAD = 4 << 20;

  /** A stream gets threads when this much of it waits, which even the smallest window can hold. */
  private static final int WORTH_SHARING = 512 << 10;

  /** Steps have more code to warm up, which on less input can take longer than threads save. */
  private static final int WORTH_STEPS = 128 << 20;

  private static final int LOOKS_PER_CHUNK = 16;

  /** A script whose getline has read this far has no use for its main rules. */
  private static final int MOST_RECORDS_AWAITED = 1024;

  final RunState state;
  final SplitProgram program;
  final int threads;

  /** How much of the file a thread takes at a time. */
  final int chunkBytes = Integer.getInteger("mrawk.chunk.bytes", CHUNK_BYTES);

  /** False for a session, whose steps may each run on another thread. */
  final boolean isWholeRun;

  /** Null unless the current input is being timed. */
  @Nullable Pace pace;

  private @Nullable CompressedOperands compressed;
  private @Nullable ReadAhead standardInput;
  private Str operand = Str.EMPTY;

  /** The offset in the current stream at which to see again whether threads would help. */
  private long nextLook;

  /** The size of the plain files so far, the current one included. */
  private long bytesOfFiles;

  public Threading(RunState state, SplitProgram program, int threads, boolean isWholeRun) {
    this.state = state;
    this.program = program;
    this.threads = threads;
    this.isWholeRun = isWholeRun;
  }

  @Override
  public RowSource open(Str name, long next) throws IOException {
    operand = name;
    nextLook = 0;
    pace = null;
    if (compressed == null) {
      RowSource source = state.streams.openInput(name);
      bytesOfFiles += source.knownBytes();
      // Only a plain file knows its size, and that spares most files a second look.
      if (source.knownBytes() > 0 || !state.streams.files.isCompressed(name)) {
        return source;
      }
      source.close();
      compressed = new CompressedOperands(state, this);
    }
    return compressed.open(name, next);
  }

  @Override
  public boolean takeOver(RowSource source, boolean isInMainLoop) throws IOException {
    if (source.nextOffset() < nextLook) {
      return askLater();
    }
    if (!(source instanceof TextSource text)) {
      return takeOverRows(source, isInMainLoop);
    }
    RecordReader reader = text.reader();
    SharedText file = reader.fileWith(FEWEST_CHUNKS * chunkBytes);
    if (file == null && reader.isStream()) {
      return takeOverStream(text, isInMainLoop);
    }
    if (file != null
        && splits(program.plan())
        && (isInMainLoop || recordsRead() < MOST_RECORDS_AWAITED)) {
      if (!isPastHead(text, isInMainLoop)) {
        return false;
      }
      if (isTimingOneThread(text, false)) {
        return askLater();
      }
      share(text, file);
    }
    // Standard input is never closed, and a command may want what is left of it.
    if (ReadAhead.fitsHeap()
        && reader.fileWith(WORTH_READING_AHEAD) != null
        && !state.streams.isStandardInput(source)) {
      reader.readAhead();
    }
    return true;
  }

  /** Of the inputs that are not text, only Parquet is shared out. */
  private boolean takeOverRows(RowSource source, boolean isInMainLoop) throws IOException {
    if (source.knownBytes() < (long) FEWEST_CHUNKS * chunkBytes
        || !(source instanceof ParquetSource rows && rows.isWholeFile())
        || !splits(program.plan())
        || (!isInMainLoop && recordsRead() >= MOST_RECORDS_AWAITED)) {
      return true;
    }
    if (!isPastHead(isInMainLoop)) {
      return false;
    }
    if (isTimingOneThread(rows, true)) {
      return askLater();
    }
    if (pace == null || pace.isWorthSharing(rows.knownBytes())) {
      state.header.files().listOperands();
      long size = rows.nextOffset() + rows.knownBytes();
      ParallelRead.run(this, new RowGroupChunks(rows, state.streams.sources.newLayout(), size));
    }
    return true;
  }

  /** Shares a long stream out whenever it comes faster than one thread takes it. */
  private boolean takeOverStream(TextSource text, boolean isInMainLoop) throws IOException {
    RecordReader reader = text.reader();
    ReadAhead window = reader.window();
    long backlog = window == null ? 0 : window.backlog();
    if (reader.unreadOffset() + backlog >= (long) FEWEST_CHUNKS * chunkBytes) {
      if (!splits(program.plan()) || (!isInMainLoop && recordsRead() >= MOST_RECORDS_AWAITED)) {
        return true;
      }
      if (window == null) {
        return !openWindow(text);
      }
      if (backlog >= Math.min(chunkBytes, WORTH_SHARING)
          && isPastHead(text, isInMainLoop)
          && !isTimingOneThread(text, true)) {
        share(text, window);
        // Threads that gave up for any reason but a lack of text would do so again.
        if (!window.wasSlow()) {
          return true;
        }
      }
    }
    nextLook = reader.unreadOffset() + chunkBytes / LOOKS_PER_CHUNK;
    return askLater();
  }

  /** A test's input is shorter than a buffer, so there the question must come at each record. */
  private boolean askLater() {
    state.input.asksThreadsAgain = chunkBytes == CHUNK_BYTES;
    return state.input.asksThreadsAgain;
  }

  /**
   * A test's tiny chunks are meant to be shared out whatever that costs. The length of the text is
   * unknown for a stream, and for Parquet, which is packed.
   */
  private boolean isTimingOneThread(RowSource source, boolean isOfUnknownLength) {
    boolean readsTable = !(source instanceof TextSource text && text.isPlainText());
    boolean isLong = bytesOfFiles >= WORTH_STEPS || isOfUnknownLength;
    if (pace == null
        && chunkBytes == CHUNK_BYTES
        && !program.plan().plainlyGains(readsTable, isLong)) {
      pace = new Pace(System::nanoTime);
    }
    nextLook = source.nextOffset() + chunkBytes / LOOKS_PER_CHUNK;
    return pace != null && !pace.hasTimedOneThread(source.nextOffset());
  }

  /** Starts to read a pipe on another thread; false if it must stay on this one. */
  private boolean openWindow(TextSource text) throws IOException {
    boolean isStandard = state.streams.isStandardInput(text);
    // A host's stream or file system may not expect another thread, or that thread's interrupt.
    boolean isOurs =
        isStandard
            ? state.streams.host.ownsProcess
            : state
                .streams
                .files
                .locateToRead(operand)
                .getFileSystem()
                .equals(FileSystems.getDefault());
    if (isOurs && mayReadAhead() && !state.program.facts().commandsMayReadInput()) {
      text.reader().openWindow();
      standardInput = isStandard ? text.reader().window() : standardInput;
    }
    return text.reader().window() != null;
  }

  /** What other threads allocate would escape a limit on the run's memory. */
  static boolean mayReadAhead() {
    return ReadAhead.fitsHeap() && !MemoryLimit.appliesToThread();
  }

  private double recordsRead() {
    return state.numbers[SpecialVariable.FNR.slot()];
  }

  private boolean isPastHead(TextSource text, boolean isInMainLoop) {
    return text.layout() != null && isPastHead(isInMainLoop);
  }

  private boolean isPastHead(boolean isInMainLoop) {
    return isInMainLoop && recordsRead() >= Math.max(1, program.plan().headRecords());
  }

  private void share(TextSource text, SharedText input) throws IOException {
    Layout layout = Objects.requireNonNull(text.layout());
    // An edit in place keeps a file's comments, which only this thread can pass on.
    if (!layout.isOneArray
        && (pace == null || pace.isWorthSharing(input.size() - text.reader().unreadOffset()))
        && !(layout.options.has(Option.COMMENT) && state.streams.editor.isEditing())) {
      ParallelRead.run(this, new TextChunks(text, layout, input));
    }
  }

  private static boolean splits(SplitPlan plan) {
    return plan.obstacle() == null && !plan.isAllInOrder();
  }

  @Override
  public void close() {
    if (standardInput != null) {
      standardInput.stop();
    }
    if (compressed != null) {
      compressed.close();
    }
  }
}
