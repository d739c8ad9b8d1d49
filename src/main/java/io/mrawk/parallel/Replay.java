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
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the entries of parts' traces in the run that holds the carried state. */
final class Replay implements Stmt {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();

  /** The number within its part of the last record that a step has run for. */
  long record;

  private final RunState state;
  private final Step[] steps;
  private final int[][] variables;
  private final boolean[][] isHashed;
  private final boolean[] needsRecord;
  private final Stmt[] code;
  private Layout layout;
  private TextRow row;
  private ValueReader in = new ValueReader(Str.EMPTY);
  private KeyBatch keys = new KeyBatch();
  private int nextKey;
  private int prefetchedTo;
  private int mostInputs;

  /** How many records come before the current part, in all and in its file. */
  private double before;

  private double beforeInFile;

  /** The kind of the one entry to run, or -1 to run all that are left. */
  private int onlyKind = -1;

  /** Pairs of a hashed input's label and the slot of an array that it is a key of. */
  private final List<int[]> keyUses = new ArrayList<>();

  @SuppressWarnings("unused") // Storing what was loaded keeps the JIT from dropping the loads.
  private long prefetched;

  private int number;

  Replay(RunState state, SplitProgram program) {
    this.state = state;
    steps = program.plan().steps().toArray(new Step[0]);
    variables = new int[steps.length][];
    isHashed = new boolean[steps.length][];
    needsRecord = new boolean[steps.length];
    code = new Stmt[steps.length];
    if (steps.length > 0 || program.plan().keyed != null) {
      state.nodes.regexes.reserve(program.inOrder().regexes());
    }
    for (int i = 0; i < steps.length; i++) {
      variables[i] = slotsOf(steps[i].variables);
      mostInputs = Math.max(mostInputs, steps[i].inputs.size());
      needsRecord[i] = steps[i].needsRecord();
      isHashed[i] = new boolean[steps[i].inputs.size()];
      for (int input = 0; input < isHashed[i].length; input++) {
        isHashed[i][input] = StepNodes.isHashed(steps[i].inputs.get(input), program.plan());
        for (int slot : slotsOf(steps[i].inputs.get(input).arrays())) {
          keyUses.add(new int[] {StepNodes.label(i, input), slot});
        }
      }
      code[i] = program.inOrder().code().get(i);
    }
    layout = state.streams.sources.newLayout();
    row = state.streams.sources.newRow();
  }

  private static int[] slotsOf(@Nullable BitSet globals) {
    return globals == null ? new int[0] : globals.stream().toArray();
  }

  /** Says how the records of the entries from now on were read. */
  void use(Layout ofInput) {
    layout = ofInput;
    row = ofInput.newRow(state.streams.sources.formatOf(ofInput));
  }

  /** Runs all of a thread's trace. */
  void run(Trace trace, double recordsBefore, double recordsBeforeInFile) {
    keys = trace.keys;
    nextKey = 0;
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
        prefetched += keys.prefetch(nextKey, to, use[0], array);
      }
    }
  }

  /** Runs one entry of text or of a step, whose kind has been read, from a job's trace. */
  void run(int kind, ValueReader entry, double recordsBefore, double recordsBeforeInFile) {
    in = entry;
    before = recordsBefore;
    beforeInFile = recordsBeforeInFile;
    onlyKind = kind;
    state.run(this);
  }

  /** Runs entries. {@link RunState#run} then gives back the slots of their inputs. */
  @Override
  public Flow execute(RunState same) {
    state.base = state.claim(mostInputs);
    if (onlyKind >= 0) {
      runEntry(onlyKind);
    }
    while (onlyKind < 0 && in.hasMore()) {
      if (nextKey >= prefetchedTo && nextKey < keys.size()) {
        prefetchedTo = Math.min(nextKey + KeyBatch.MOST_PREFETCHED, keys.size());
        prefetch(prefetchedTo);
      }
      runEntry((int) in.count());
    }
    return Flow.NORMAL;
  }

  private void runEntry(int kind) {
    if (kind == Trace.TEXT) {
      Output output = state.header.printIfDue();
      output.buffer.append(in.text());
      output.endStatement();
      return;
    }
    number = kind - Trace.STEP;
    record = in.count();
    state.numbers[NR] = before + (double) record;
    state.numbers[FNR] = beforeInFile + (double) record;
    if (needsRecord[number]) {
      readRecord();
    }
    for (int slot : variables[number]) {
      Value value = in.value();
      // A part that has yet to set a temporary must leave the value that END may want.
      if (value.content() != Tag.UNTYPED) {
        assign(slot, value);
      }
    }
    readInputs(isHashed[number]);
    code[number].execute(state);
  }

  private void readInputs(boolean[] hashed) {
    for (int i = 0, slot = state.base; i < hashed.length; i++, slot++) {
      Object value = hashed[i] ? keys : in.next();
      // Storing a reference costs a collector barrier, and a key's slot mostly has the batch
      // already.
      if (state.values[slot] != value) {
        state.values[slot] = value;
      }
      state.numbers[slot] = hashed[i] ? nextKey++ : in.number;
    }
  }

  private void readRecord() {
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

  private void assign(int slot, Value value) {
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
    return record > 0 && steps[number].needsRecord();
  }

  /** Takes on the count of a part's records, and what the last of them has left behind. */
  void finish(PartEnd end, double recordsBefore, double recordsBeforeInFile) {
    state.numbers[NR] = recordsBefore + (double) end.records();
    state.numbers[FNR] = recordsBeforeInFile + (double) end.records();
    if (end.records() > 0 && !(record == end.records() && steps[number].changesRecord())) {
      restore(end.lastRecord());
    }
    for (Map.Entry<Integer, Value> variable : end.temporaries().entrySet()) {
      assign(variable.getKey(), variable.getValue());
    }
    record = 0;
  }
}
