package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.format.Layout;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Map;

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
  private int number;

  Replay(RunState state, SplitProgram program) {
    this.state = state;
    steps = program.plan().steps().toArray(new Step[0]);
    variables = new int[steps.length][];
    isHashed = new boolean[steps.length][];
    needsRecord = new boolean[steps.length];
    code = new Stmt[steps.length];
    for (int i = 0; i < steps.length; i++) {
      state.nodes.regexes.reserve(program.inOrder().regexes());
      variables[i] = steps[i].variables.stream().toArray();
      needsRecord[i] = steps[i].needsRecord();
      isHashed[i] = new boolean[steps[i].inputs.size()];
      for (int input = 0; input < isHashed[i].length; input++) {
        isHashed[i][input] = StepNodes.isHashed(steps[i].inputs.get(input), program.plan());
      }
      code[i] = program.inOrder().code().get(i);
    }
    layout = state.streams.sources.newLayout();
    row = state.streams.sources.newRow();
  }

  /** Says how the records of the entries from now on were read. */
  void use(Layout ofInput) {
    layout = ofInput;
    row = state.streams.sources.formatOf(ofInput).newRow(ofInput);
  }

  /** Runs all of a thread's trace. */
  void run(Trace trace, double recordsBefore, double recordsBeforeInFile) {
    keys = trace.keys;
    nextKey = 0;
    for (ValueReader entries = new ValueReader(trace.written()); entries.hasMore(); ) {
      run((int) entries.count(), entries, recordsBefore, recordsBeforeInFile);
    }
  }

  /**
   * Runs an entry of text or of a step, from a part that follows so many records in all and in its
   * file.
   */
  void run(int kind, ValueReader entry, double recordsBefore, double recordsBeforeInFile) {
    if (kind == Trace.TEXT) {
      Output output = state.header.printIfDue();
      output.buffer.append(entry.text());
      output.endStatement();
      return;
    }
    in = entry;
    number = kind - Trace.STEP;
    record = entry.count();
    state.numbers[NR] = recordsBefore + (double) record;
    state.numbers[FNR] = recordsBeforeInFile + (double) record;
    state.run(this);
  }

  /** Runs the step of the entry at hand. {@link RunState#run} gives the slots back. */
  @Override
  public Flow execute(RunState same) {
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
    boolean[] hashed = isHashed[number];
    int first = state.claim(hashed.length);
    for (int i = 0; i < hashed.length; i++) {
      state.values[first + i] = hashed[i] ? keys : in.next();
      state.numbers[first + i] = hashed[i] ? nextKey++ : in.number;
    }
    state.base = first;
    return code[number].execute(state);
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
