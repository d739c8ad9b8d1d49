package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.format.Layout;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Runs the entries of parts' traces in the run that holds the carried state. */
final class Replay implements Stmt {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();

  /** The number within its part of the last record that a step has run for. */
  long record;

  /** What is left of the current entries. */
  ValueReader in = new ValueReader(Str.EMPTY);

  /** The hashed keys of a thread's trace, and how many of them the steps so far have had. */
  KeyBatch keys = new KeyBatch();

  int keysTaken;

  /** Where each of the current step's inputs lies among the entries. */
  final int[] inputsAt;

  /** Each input's number if it is known to compare as one, and otherwise a NaN. */
  final double[] inputNumbers;

  private final RunState state;
  private final List<Step> steps;
  private final Stmt[] code;
  private Layout layout;
  private TextRow row;
  private int prefetchedTo;

  /** How many records come before the current part, in all and in its file. */
  private double before;

  private double beforeInFile;

  /** Pairs of a hashed input's label and the slot of an array that it is a key of. */
  private final List<int[]> keyUses = new ArrayList<>();

  @SuppressWarnings("unused") // Storing what was loaded keeps the JIT from dropping the loads.
  private long prefetched;

  /** The number of the step that has run last. */
  private int number;

  Replay(RunState state, SplitProgram program) {
    this.state = state;
    state.replay = this;
    steps = program.plan().steps();
    code = new Stmt[steps.size()];
    if (!steps.isEmpty() || program.plan().keyed != null) {
      state.nodes.regexes.reserve(program.inOrder().regexes());
    }
    int mostInputs = 0;
    for (int i = 0; i < code.length; i++) {
      List<Step.Input> inputs = steps.get(i).inputs;
      mostInputs = Math.max(mostInputs, inputs.size());
      for (int input = 0; input < inputs.size(); input++) {
        BitSet arrays = inputs.get(input).arrays();
        for (int slot = -1; arrays != null && (slot = arrays.nextSetBit(slot + 1)) >= 0; ) {
          keyUses.add(new int[] {StepNodes.label(i, input), slot});
        }
      }
      code[i] = program.inOrder().code().get(i);
    }
    inputsAt = new int[mostInputs];
    inputNumbers = new double[mostInputs];
    layout = state.streams.sources.newLayout();
    row = state.streams.sources.newRow();
  }

  /** The replay whose step is running. */
  @SuppressWarnings("NullAway") // Only a replay runs the nodes that ask.
  static Replay of(RunState state) {
    return (Replay) state.replay;
  }

  /** Says how the records of the entries from now on were read. */
  void use(Layout ofInput) {
    layout = ofInput;
    row = ofInput.newRow(state.streams.sources.formatOf(ofInput));
  }

  /** Runs all of a thread's trace. */
  void run(Trace trace, double recordsBefore, double recordsBeforeInFile) {
    keys = trace.keys;
    keysTaken = 0;
    prefetchedTo = 0;
    in = new ValueReader(trace.written());
    before = recordsBefore;
    beforeInFile = recordsBeforeInFile;
    while (in.hasMore()) {
      // A function's next ends this call, but only its own entry.
      state.run(this);
    }
  }

  private void prefetch(int to) {
    for (int[] use : keyUses) {
      if (state.values[use[1]] instanceof AwkArray array
          && array.size() >= KeyBatch.WORTH_PREFETCHING) {
        prefetched += keys.prefetch(keysTaken, to, use[0], array);
      }
    }
  }

  /** Runs one entry of text or of a step, whose kind has been read, from a job's trace. */
  void run(int kind, ValueReader entry, double recordsBefore, double recordsBeforeInFile) {
    in = entry;
    before = recordsBefore;
    beforeInFile = recordsBeforeInFile;
    state.run(
        same -> {
          runEntry(kind, in.count());
          return Flow.NORMAL;
        });
  }

  /** Runs the entries that are left. */
  @Override
  public Flow execute(RunState same) {
    while (in.hasMore()) {
      long head = in.word();
      runEntry(Trace.kindOf(head), head >>> Trace.KIND_BITS);
    }
    return Flow.NORMAL;
  }

  private void runEntry(int kind, long ofRecord) {
    if (kind == Trace.TEXT) {
      Output output = state.header.printIfDue();
      output.buffer.append(in.text());
      output.endStatement();
      return;
    }
    number = kind - Trace.STEP;
    beginStep(ofRecord);
    code[number].execute(state);
  }

  /** Begins the next entry of a thread's trace if it is for the step that has just run. */
  boolean beginsSameStep() {
    boolean isSame = in.hasMore() && Trace.kindOf(in.peekWord()) == Trace.STEP + number;
    if (isSame) {
      beginStep(in.word() >>> Trace.KIND_BITS);
    }
    return isSame;
  }

  private void beginStep(long ofRecord) {
    if (keysTaken >= prefetchedTo && keysTaken < keys.size()) {
      prefetchedTo = Math.min(keysTaken + KeyBatch.MOST_PREFETCHED, keys.size());
      prefetch(prefetchedTo);
    }
    record = ofRecord;
    state.numbers[NR] = before + (double) record;
    state.numbers[FNR] = beforeInFile + (double) record;
  }

  void readRecord() {
    int values = (int) in.count();
    if (values == 0) {
      layout.restore(row, in.text());
      state.record.set(row);
    } else {
      restore(PartEnd.read(values, in));
    }
  }

  private void restore(List<Value> saved) {
    state.record.set(row);
    state.record.restore(saved);
    if (saved.size() == 2) {
      layout.restore(row, (Str) saved.get(0).content());
    }
  }

  void assign(int slot, Value value) {
    boolean isSeparator = slot == SpecialVariable.OFS.slot() || slot == SpecialVariable.ORS.slot();
    if (!isSeparator) {
      state.values[slot] = value.content();
      state.numbers[slot] = value.number();
    } else if (!(value.content() instanceof Str && value.content().equals(state.values[slot]))) {
      state.specials.assign(
          slot == SpecialVariable.OFS.slot() ? SpecialVariable.OFS : SpecialVariable.ORS, value);
    }
  }

  /** Whether the last step had its record, and not only values from it. */
  boolean hasRecord() {
    return record > 0 && steps.get(number).needsRecord();
  }

  /** Takes on the count of a part's records, and what the last of them has left behind. */
  void finish(PartEnd end, double recordsBefore, double recordsBeforeInFile) {
    state.numbers[NR] = recordsBefore + (double) end.records();
    state.numbers[FNR] = recordsBeforeInFile + (double) end.records();
    if (end.records() > 0 && !(record == end.records() && steps.get(number).changesRecord())) {
      restore(end.lastRecord());
    }
    for (Map.Entry<Integer, Value> variable : end.temporaries().entrySet()) {
      assign(variable.getKey(), variable.getValue());
    }
    record = 0;
  }
}
