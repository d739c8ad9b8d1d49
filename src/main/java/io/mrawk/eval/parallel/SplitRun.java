package io.mrawk.eval.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.FilePart;
import io.mrawk.runtime.record.RecordReader;
import io.mrawk.runtime.stream.BlockInput;
import io.mrawk.runtime.stream.BlockOutput;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Str;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs one split of a job's input after the script's BEGIN, and hands over what it adds to the
 * results as blocks of bytes for {@link SplitMerge}.
 */
public final class SplitRun {
  static final int UPDATES = 0;
  static final int END = 1;

  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();
  private static final int LOOK_BACK = 4 << 20;
  private static final int BLOCK_BYTES = 256 << 10;

  /**
   * It does not follow the heap, or a task that is retried elsewhere could round sums otherwise.
   */
  private static final long MOST_LOG_BYTES = 48 << 20;

  private final RunState state;
  private final Consumer<byte[]> blocks;
  private final ByteArrayOutputStream block = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(block);
  private final UpdateLog log = new UpdateLog();
  private CompactUpdates updates;

  /** The script's output goes where that of {@code state} does. */
  public SplitRun(RunState state, Consumer<byte[]> blocks) {
    this.state = state;
    this.blocks = blocks;
    updates = new CompactUpdates(state);
  }

  /** Returns how many records it had. {@code earlierFiles} come before the part's own file. */
  public long run(FilePart part, List<FilePart> earlierFiles) {
    SplitMerge.requireFit(state);
    boolean isOfFirstFile = !state.program.plan().testsNr() || haveNoRecords(earlierFiles);
    state.specials.set(SpecialVariable.FILENAME, Value.of(ExactText.encode(part.name())));
    try {
      RecordReader head = new RecordReader(part.file().at(0), part.name(), state.control);
      Str header = state.input.readHead(head);
      long firstRecord = head.unreadOffset();
      head.close();
      Worker worker = new Worker(state, new Printer(), state.control);
      worker.state.updates = log;
      FilePart watched =
          new FilePart(
              offset -> new Watched(part.file().at(offset)), part.name(), part.start(), part.end());
      RecordReader reader =
          watched.open(
              worker.state.settings.recordSeparator(), firstRecord, LOOK_BACK, null, state.control);
      long start = reader.unreadOffset();
      PartEnd end = run(worker, reader, start == firstRecord, isOfFirstFile);
      compact();
      passUpdates();
      out.writeByte(END);
      new SplitMerge.Ending(
              ExactText.encode(part.name()),
              header,
              part.start() == 0 ? -1 : start,
              printedBy(worker.state),
              end)
          .write(out);
      passBlock();
      return end.records();
    } catch (IOException e) {
      throw Fault.cannot("read " + part.name(), e);
    }
  }

  /** Only a task can tell, since what counts as a record depends on the options and on BEGIN. */
  private boolean haveNoRecords(List<FilePart> files) {
    for (FilePart file : files) {
      try (InputStream text = file.file().at(0)) {
        RecordReader reader = new RecordReader(text, file.name(), state.control);
        state.input.readHead(reader);
        if (reader.next(state.settings.recordSeparator())) {
          return false;
        }
      } catch (IOException e) {
        throw Fault.cannot("read " + file.name(), e);
      }
    }
    return true;
  }

  /** The counts tell a file's first record from the rest, and the first file from the others. */
  private PartEnd run(
      Worker worker, RecordReader reader, boolean startsFile, boolean isOfFirstFile) {
    int inFile = startsFile ? 0 : 1;
    Supplier<String> place = () -> ", at byte " + reader.recordOffset() + " of " + reader.name();
    log.placeInTask = place;
    try {
      return worker.run(reader, state.numbers[NR] + inFile + (isOfFirstFile ? 0 : 1), inFile);
    } catch (RuntimeException e) {
      worker.interpreter.flush();
      state.numbers[FNR] = 0;
      throw e instanceof Fault fault ? fault.adding(place.get()) : e;
    }
  }

  private static SplitMerge.Printed printedBy(RunState part) {
    if (part.header != null && part.header.hasFittedRecord()) {
      return SplitMerge.Printed.RECORDS;
    }
    return part.streams.standardOutput.total() > 0
        ? SplitMerge.Printed.TEXT
        : SplitMerge.Printed.NOTHING;
  }

  private void compact() {
    updates.addAll(log);
    log.reset(Long.MAX_VALUE);
  }

  private void passUpdates() throws IOException {
    for (CompactUpdates.Entry entry : updates.entries) {
      if (block.size() == 0) {
        out.writeByte(UPDATES);
      }
      UpdateCodec.write(entry, out);
      if (block.size() >= BLOCK_BYTES) {
        passBlock();
      }
    }
    if (block.size() > 0) {
      passBlock();
    }
    updates = new CompactUpdates(state);
  }

  private void passBlock() {
    blocks.accept(block.toByteArray());
    block.reset();
  }

  /** The file is read only between records, which is when the log may be handed over. */
  private final class Watched extends BlockInput {
    private final InputStream file;

    Watched(InputStream file) {
      this.file = file;
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
      compact();
      if (updates.bytes() > MOST_LOG_BYTES) {
        passUpdates();
      }
      int count = file.readNBytes(into, offset, length);
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  /** It passes by the header, which is the reducer's to print. */
  private final class Printer extends BlockOutput {
    @Override
    public void write(byte[] bytes, int offset, int length) {
      state.streams.standardOutput.buffer.append(bytes, offset, offset + length);
      state.streams.standardOutput.flush();
    }
  }
}
