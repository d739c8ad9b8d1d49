package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.parallel.ParallelRead;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.ReadAhead;
import io.mrawk.runtime.record.RecordReader;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * How a run uses more than one thread for a large file: to share its records out, or else to read
 * it ahead.
 *
 * @param chunkBytes how much of the file a thread takes at a time
 * @param isWholeRun false for a session, whose steps may each run on another thread
 */
public record Threading(int threads, int chunkBytes, boolean isWholeRun) {
  private static final int CHUNK_BYTES = 2 << 20;

  /** A smaller file is done before more threads would have warmed up. */
  private static final int FEWEST_CHUNKS = 4;

  private static final int WORTH_READING_AHEAD = 4 << 20;

  /** A script whose getline has read this far has no use for its main rules. */
  private static final int MOST_RECORDS_AWAITED = 1024;

  public Threading(int threads, boolean isWholeRun) {
    this(threads, Integer.getInteger("mrawk.chunk.bytes", CHUNK_BYTES), isWholeRun);
  }

  /**
   * Does what it can with the rest of an input; false if it should be asked again at the next
   * record.
   */
  boolean settle(RunState state, RecordReader reader, boolean isInMainLoop) {
    try {
      FileChannel file = reader.fileWith(FEWEST_CHUNKS * chunkBytes);
      double recordsRead = state.numbers[SpecialVariable.FNR.slot()];
      SplitPlan plan = file == null ? null : state.program.plan();
      if (file != null
          && plan != null
          && plan.obstacle() == null
          && !plan.keepsEachRecord()
          && recordsRead < MOST_RECORDS_AWAITED) {
        if (!isInMainLoop || recordsRead < Math.max(1, plan.headRecords())) {
          return false;
        }
        ParallelRead.run(state, reader, file, this);
      }
      // Standard input is never closed, and a command may want what is left of it.
      if (ReadAhead.fitsHeap()
          && reader.fileWith(WORTH_READING_AHEAD) != null
          && !state.streams.isStandardInput(reader)) {
        reader.readAhead();
      }
      return true;
    } catch (IOException e) {
      throw Fault.cannot("read " + reader.name(), e);
    }
  }
}
