package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Interpreter;
import io.mrawk.eval.RunState;
import io.mrawk.host.Host;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A run of the main rules alone, on one part after another. It shares the tables of the run that
 * holds the carried state, has temporaries of its own, and notes its sums and steps.
 */
final class Worker implements MemoryLimit.Holder {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();

  final PartState state;
  private final Interpreter interpreter;

  private final SplitPlan plan;

  /** The temporaries, and the globals that reading alone would give a type. */
  private final List<Integer> ownSlots = new ArrayList<>();

  /** Call this on the thread of {@code holder}. */
  Worker(RunState holder, SplitProgram program, OutputStream output, Control control) {
    plan = program.plan();
    Host host = new Host();
    host.output = output;
    host.environment = holder.streams.host.environment;
    state = new PartState(program.forParts(), host, holder.streams.sources.options, control);
    interpreter = new Interpreter(state);
    state.tally = holder.tally.forParts();
    state.settings.copyFrom(holder.settings);
    state.streams.sources.useMode(
        ExactText.decode(holder.specials.text(SpecialVariable.INPUTMODE)));
    state.header.follow(holder.header);
    for (int slot = 0; slot < holder.program.names().globals().size(); slot++) {
      state.values[slot] = holder.values[slot];
      state.numbers[slot] = holder.numbers[slot];
      if (plan.isTemporary(slot) || holder.values[slot] == Tag.UNTYPED) {
        ownSlots.add(slot);
        state.values[slot] = Tag.UNTYPED;
      }
    }
  }

  /** Makes the tables that the main rules loop over safe for several threads to read. */
  static void settleTables(RunState holder, SplitPlan plan) {
    for (int slot = 0; slot < holder.program.names().globals().size(); slot++) {
      if (plan.isLoopedOver(slot) && holder.values[slot] instanceof AwkArray table) {
        settle(table);
      }
    }
  }

  private static void settle(AwkArray table) {
    table.settle();
    for (AwkArray subarray : table.subarrays()) {
      settle(subarray);
    }
  }

  /** Runs the records of a part, which follow so many others in all and in their file. */
  PartEnd run(RowSource part, double recordsBefore, double recordsBeforeInFile) {
    state.numbers[NR] = recordsBefore;
    state.numbers[FNR] = recordsBeforeInFile;
    state.trace.recordsBefore = recordsBefore;
    state.input.readOnly(part);
    state.tally.start();
    interpreter.process();
    state.streams.standardOutput.flush();
    Map<Integer, Value> temporaries = new HashMap<>();
    for (int slot : ownSlots) {
      if (state.values[slot] != Tag.UNTYPED) {
        requireTypeUnnoticed(slot);
        temporaries.put(slot, new Value(state.values[slot], state.numbers[slot]));
        state.values[slot] = Tag.UNTYPED;
      }
    }
    return new PartEnd(
        part.nextOffset(),
        (long) (state.numbers[NR] - recordsBefore),
        part.lines(),
        temporaries,
        lastRecord());
  }

  /**
   * Saving a row of Parquet decodes each of its columns, so that is done only if it may be read.
   */
  private List<Value> lastRecord() {
    if (state.record.columns.hasTypes() && !state.program.facts().readsLastRecord()) {
      state.record.set(Str.EMPTY);
    }
    return state.record.save();
  }

  /** Leaves out the tables, which are the other run's. */
  @Override
  public long bytesHeld() {
    Object[] globals = Arrays.copyOf(state.values, state.program.names().globals().size());
    Arrays.fill(state.values, 0, globals.length, Tag.UNSET);
    try {
      for (int slot : ownSlots) {
        state.values[slot] = globals[slot];
      }
      return state.memory.bytesHeld();
    } finally {
      System.arraycopy(globals, 0, state.values, 0, globals.length);
    }
  }

  private void requireTypeUnnoticed(int slot) {
    if (plan.noticesTypeOf(slot)) {
      throw new Fault(
          "reading '"
              + state.program.names().globals().get(slot)
              + "' gives it a type that the script goes on to notice; set it in BEGIN");
    }
  }
}
