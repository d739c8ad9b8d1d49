package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.InputThreads;
import io.mrawk.eval.RunState;
import io.mrawk.format.Layout;
import io.mrawk.format.ReadAhead;
import io.mrawk.format.RecordReader;
import io.mrawk.format.TextSource;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Option;

import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * How a run uses more than one thread for a large file: to share its records out, or else to read
 * it ahead.
 */
public final class Threading implements InputThreads {
  private static final int CHUNK_BYTES = 2 << 20;

  /** A smaller file is done before more threads would have warmed up. */
  private static final int FEWEST_CHUNKS = 4;

  private static final int WORTH_READING_AHEAD = 4 << 20;

  /** A script whose getline has read this far has no use for its main rules. */
  private static final int MOST_RECORDS_AWAITED = 1024;

  final RunState state;
  final SplitProgram program;
  final int threads;

  /** How much of the file a thread takes at a time. */
  final int chunkBytes = Integer.getInteger("mrawk.chunk.bytes", CHUNK_BYTES);

  /** False for a session, whose steps may each run on another thread. */
  final boolean isWholeRun;

  private @Nullable CompressedOperands compressed;

  public Threading(RunState state, SplitProgram program, int threads, boolean isWholeRun) {
    this.state = state;
    this.program = program;
    this.threads = threads;
    this.isWholeRun = isWholeRun;
  }

  @Override
  public RowSource open(Str name, long next) throws IOException {
    if (compressed == null) {
      RowSource source = state.streams.openInput(name);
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
    if (!(source instanceof TextSource text)) {
      return true;
    }
    RecordReader reader = text.reader();
    FileChannel file = reader.fileWith(FEWEST_CHUNKS * chunkBytes);
    double recordsRead = state.numbers[SpecialVariable.FNR.slot()];
    if (file != null && splits(program.plan()) && recordsRead < MOST_RECORDS_AWAITED) {
      Layout layout = text.layout();
      if (layout == null
          || !isInMainLoop
          || recordsRead < Math.max(1, program.plan().headRecords())) {
        return false;
      }
      // An edit in place keeps a file's comments, which only this thread can pass on.
      if (!layout.isOneArray
          && !(layout.options.has(Option.COMMENT) && state.streams.editor.isEditing())) {
        ParallelRead.run(this, text, file);
      }
    }
    // Standard input is never closed, and a command may want what is left of it.
    if (ReadAhead.fitsHeap()
        && reader.fileWith(WORTH_READING_AHEAD) != null
        && !state.streams.isStandardInput(source)) {
      reader.readAhead();
    }
    return true;
  }

  private static boolean splits(SplitPlan plan) {
    return plan.obstacle() == null && !plan.keepsEachRecord();
  }

  @Override
  public void close() {
    if (compressed != null) {
      compressed.close();
    }
  }
}
