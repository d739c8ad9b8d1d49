package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.format.FilePart;
import io.mrawk.format.Layout;
import io.mrawk.format.SplitSource;
import io.mrawk.format.TextSource;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Runs one split of a job's input after the script's BEGIN, and hands its trace to the shuffle. */
public final class SplitRun {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();

  private final RunState state;
  private final SplitProgram program;
  private final SplitTrace trace;

  /**
   * The script's output goes where that of {@code state} does, unless it must wait its turn.
   *
   * @param shuffle takes a sort key and a block, and must copy them. It gives a reducer each key,
   *     perhaps with more bytes at its end, and then its block, in order of the keys' bytes. Keys
   *     that agree up to their first zero byte go to one reducer, and those that start with it to
   *     all.
   */
  public SplitRun(RunState state, SplitProgram program, int split, BiConsumer<Str, Str> shuffle) {
    this.state = state;
    this.program = program;
    trace = new SplitTrace(state, program.plan(), split, shuffle);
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
    SumLog log = new SumLog();
    MapSums sums = new MapSums(program.plan(), state, trace);
    // The file is read only between records, which is when the log may be taken in.
    SplitSource.Meter beforeRead =
        (lines, bytes) -> {
          state.streams.host.countInput(0, bytes);
          sums.add(log.keys);
        };
    try (RowSource source = open(part, beforeRead)) {
      Layout layout =
          source instanceof TextSource text
              ? Objects.requireNonNull(text.layout())
              : state.streams.sources.newLayout();
      trace.bytes.append(Trace.START);
      new SplitStart(
              ExactText.encode(part.name()),
              layout.folders,
              part.start() == 0,
              source instanceof TextSource ? layout.header : state.header.current(),
              layout.delimiter,
              layout.skipsSpaces)
          .write(trace.bytes);
      trace.pass();

      Worker worker =
          new Worker(
              state, program, program.plan().ordersOutput() ? trace : new Printer(), state.control);
      worker.state.sums = log;
      worker.state.trace = trace;
      PartEnd end = run(worker, source, startsFile, isOfFirstFile);
      state.streams.host.countInput(end.records(), 0);
      state.tally.add(worker.state.tally.counts());
      sums.add(log.keys);
      sums.passOn();

      trace.bytes.append(Trace.END);
      trace.bytes.append(worker.state.streams.standardOutput.total() > 0 ? 1 : 0);
      end.write(trace.bytes);
      trace.pass();
    } catch (IOException e) {
      throw Fault.cannot("read " + part.name(), e);
    }
  }

  private RowSource open(FilePart part, SplitSource.Meter meter) throws IOException {
    RowSource source = state.streams.sources.readSplit(part, false, meter);
    source.expectHeader(state.header);
    source.open();
    return source;
  }

  /** Only a task can tell, since what counts as a record depends on the options and on BEGIN. */
  private boolean haveNoRecords(List<FilePart> files) {
    for (FilePart file : files) {
      try (RowSource source = open(file, (lines, bytes) -> {})) {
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
  private PartEnd run(Worker worker, RowSource source, boolean startsFile, boolean isOfFirstFile) {
    int inFile = startsFile ? 0 : 1;

    try {
      return worker.run(source, state.numbers[NR] + inFile + (isOfFirstFile ? 0 : 1), inFile);
    } catch (RuntimeException e) {
      if (!program.plan().ordersOutput()) {
        worker.state.streams.standardOutput.flush();
      }
      state.numbers[FNR] = 0;
      throw e instanceof Fault fault
          ? fault.adding(", at byte " + source.offset() + " of " + source.name())
          : e;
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
