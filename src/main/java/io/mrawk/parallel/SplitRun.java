package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.format.FilePart;
import io.mrawk.format.SplitSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ExactText;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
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

  private static final int BLOCK_BYTES = 256 << 10;

  /**
   * It does not follow the heap, or a task that is retried elsewhere could round sums otherwise.
   */
  private static final long MOST_LOG_BYTES = 48 << 20;

  private final RunState state;
  private final SplitProgram program;
  private final Consumer<byte[]> blocks;
  private final ByteArrayOutputStream block = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(block);
  private final UpdateLog log = new UpdateLog();
  private CompactUpdates updates;

  /** The script's output goes where that of {@code state} does. */
  public SplitRun(RunState state, SplitProgram program, Consumer<byte[]> blocks) {
    this.state = state;
    this.program = program;
    this.blocks = blocks;
    updates = new CompactUpdates(state, program.plan());
  }

  /** {@code earlierFiles} come before the part's own file. */
  public void run(FilePart part, List<FilePart> earlierFiles) {
    SplitMerge.requireFit(state, program.plan());
    boolean isOfFirstFile = !program.plan().testsNr() || haveNoRecords(earlierFiles);
    boolean startsFile =
        part.start() == 0
            || (program.plan().testsPosition()
                && haveNoRecords(List.of(new FilePart(part.file(), part.name(), 0, part.start()))));
    if (!earlierFiles.isEmpty() && state.streams.sources.options.has(Option.PRINT_HEADER)) {
      // Reading the first file's header fixes the order in which columns are printed.
      haveNoRecords(earlierFiles.subList(0, 1));
    }
    state.specials.set(SpecialVariable.FILENAME, Value.of(ExactText.encode(part.name())));
    // The file is read only between records, which is when the log may be handed over.
    SplitSource.Meter beforeRead =
        (lines, bytes) -> {
          state.streams.host.countInput(0, bytes);
          compact();
          if (updates.bytes() > MOST_LOG_BYTES) {
            passUpdates();
          }
        };
    try (SplitSource source = open(part, beforeRead)) {
      Worker worker = new Worker(state, program, new Printer(), state.control);
      worker.state.updates = log;
      PartEnd end = run(worker, source, startsFile, isOfFirstFile);
      state.streams.host.countInput(end.records(), 0);
      compact();
      passUpdates();
      out.writeByte(END);
      new SplitMerge.Ending(
              ExactText.encode(part.name()),
              state.header.current(),
              part.start() == 0,
              worker.state.streams.standardOutput.total() > 0,
              end)
          .write(out);
      passBlock();

    } catch (IOException e) {
      throw Fault.cannot("read " + part.name(), e);
    }
  }

  private SplitSource open(FilePart part, SplitSource.Meter meter) throws IOException {
    SplitSource source = state.streams.sources.readSplit(part, false, meter);
    source.expectHeader(state.header);
    source.open();
    return source;
  }

  /** Only a task can tell, since what counts as a record depends on the options and on BEGIN. */
  private boolean haveNoRecords(List<FilePart> files) {
    for (FilePart file : files) {
      try (SplitSource source = open(file, (lines, bytes) -> {})) {
        if (source.next()) {
          return false;
        }
      } catch (IOException e) {
        throw Fault.cannot("read " + file.name(), e);
      } catch (Fault fault) {
        if (!fault.isOfRecord()) {
          throw fault;
        }
        return false;
      }
    }
    return true;
  }

  /** The counts tell a file's first record from the rest, and the first file from the others. */
  private PartEnd run(
      Worker worker, SplitSource source, boolean startsFile, boolean isOfFirstFile) {
    int inFile = startsFile ? 0 : 1;
    Supplier<String> place = () -> ", at byte " + source.offset() + " of " + source.name();
    log.placeInTask = place;
    try {
      return worker.run(source, state.numbers[NR] + inFile + (isOfFirstFile ? 0 : 1), inFile);
    } catch (RuntimeException e) {
      worker.state.streams.standardOutput.flush();
      state.numbers[FNR] = 0;
      throw e instanceof Fault fault ? fault.adding(place.get()) : e;
    }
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
    updates = new CompactUpdates(state, program.plan());
  }

  private void passBlock() {
    blocks.accept(block.toByteArray());
    block.reset();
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
