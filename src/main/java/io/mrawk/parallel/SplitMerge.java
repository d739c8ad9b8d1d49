package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.KeyedPlan;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.statement.Statements;
import io.mrawk.format.Blocks;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the blocks of a job's {@link SplitRun}s into a reducer's run, which has done BEGIN. */
public final class SplitMerge {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();

  /** A split, and how many records come before it in all and in its file. */
  private record Split(SplitStart start, double before, double beforeInFile) {}

  private final RunState state;
  private final SplitProgram program;
  private final Replay replay;
  private final Blocks shuffle;
  private final Map<Integer, Split> splits = new HashMap<>();
  private @Nullable Split current;

  /** The block to run next, or null after the last. */
  private SplitTrace.@Nullable Block next;

  public SplitMerge(RunState state, SplitProgram program, Blocks shuffle) {
    this.state = state;
    this.shuffle = shuffle;
    this.program = program;
    requireFit(state, program.plan());
    replay = new Replay(state, program);
  }

  static void requireFit(RunState state, SplitPlan plan) {
    String misfit = Sums.misfit(state, plan);
    if (misfit != null) {
      throw new Fault("'" + misfit + "' is a scalar in one place and an array in another");
    }
    if (state.numbers[NR] < 0 && plan.testsPosition()) {
      throw new Fault("NR is set below 0, so a task cannot tell the first records; leave NR alone");
    }
  }

  /**
   * Runs all of a reducer's blocks, and returns what is left of END for it, or null for all of END.
   *
   * @param startOutput in a job by key, is run once what the reducer prints is its own to print
   */
  public @Nullable Stmt merge(int reducer, int reducers, Runnable startOutput) {
    advance();
    try (Sums sums = new Sums(state, program.plan())) {
      runBlocksOf(Str.EMPTY, sums);
    }
    KeyedPlan keyed = program.plan().keyed;
    if (keyed == null) {
      return null;
    }
    requireEmpty(keyed);
    SplitProgram.End end = program.end();
    // Every reducer needs what END's opening sets, but only the first prints its output.
    if (reducer > 0) {
      runOfEnd(end.opening());
    }
    state.streams.standardOutput.flush();
    startOutput.run();
    if (reducer == 0) {
      runOfEnd(end.opening());
    }
    runKeys(keyed.arrays.stream().toArray(), end.loops());
    return reducer == reducers - 1 ? end.closing() : Statements.sequence(List.of());
  }

  private void advance() {
    state.control.poll();
    try {
      Str key = shuffle.next();
      next = key == null ? null : new SplitTrace.Block(key, Objects.requireNonNull(shuffle.next()));
    } catch (IOException e) {
      throw Fault.cannot("read what a map has passed on", e);
    }
  }

  private void requireEmpty(KeyedPlan keyed) {
    for (int slot : keyed.arrays.stream().toArray()) {
      if (state.values[slot] instanceof AwkArray array && array.size() > 0) {
        throw new Fault(
            "'"
                + state.program.names().globals().get(slot)
                + "' is filled before the job's input, and every reducer would have those keys; leave out -numReduceTasks");
      }
    }
  }

  /** Runs each key's entries and then END's loops, and forgets that key. */
  private void runKeys(int[] arrays, Stmt loops) {
    Split last = current;
    double records = state.numbers[NR];
    double recordsInFile = state.numbers[FNR];
    try (Sums sums = new Sums(state, program.plan())) {
      while (next != null) {
        runBlocksOf(next.key, sums);
        enter(Objects.requireNonNull(last));
        state.numbers[NR] = records;
        state.numbers[FNR] = recordsInFile;
        runOfEnd(loops);
        for (int slot : arrays) {
          if (state.values[slot] instanceof AwkArray array) {
            array.clear();
          }
        }
      }
    }
  }

  private void runOfEnd(Stmt piece) {
    state.phase = Rule.Kind.END;
    state.run(piece);
    state.phase = Rule.Kind.MAIN;
  }

  private void runBlocksOf(Str key, Sums sums) {
    for (; next != null && next.key.equals(key); advance()) {
      run(next.entries, next.split, sums);
    }
  }

  private void run(ValueReader in, int split, Sums sums) {
    while (in.hasMore()) {
      int kind = (int) in.count();
      if (kind == Trace.SUM) {
        sums.add(in);
      } else if (kind == Trace.START) {
        SplitStart start = SplitStart.read(in);
        splits.put(
            split,
            new Split(start, state.numbers[NR], start.startsFile() ? 0 : state.numbers[FNR]));
      } else {
        run(kind, in, Objects.requireNonNull(splits.get(split)));
      }
    }
  }

  private void run(int kind, ValueReader in, Split split) {
    enter(split);
    try {
      if (kind != Trace.END) {
        replay.run(kind, in, split.before, split.beforeInFile);
        return;
      }
      if (in.count() != 0) {
        // The header goes into the output's first part, with the names that one run would print.
        state.header.printIfDue().flush();
      }
      replay.finish(PartEnd.read(in), split.before, split.beforeInFile);
    } catch (Fault fault) {
      // The reducer may not have the record, so the message must not show another one.
      String record = kind < Trace.STEP ? "" : ", at record " + (long) state.numbers[FNR];
      state.numbers[FNR] = 0;
      throw fault.adding(record + (record.isEmpty() ? ", in " : " of ") + split.start.fileName());
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void enter(Split split) {
    Split before = current;
    if (split == before) {
      return;
    }
    current = split;
    state.specials.set(SpecialVariable.FILENAME, Value.of(split.start.fileName()));
    if (before == null || !split.start.isLaidOutAs(before.start)) {
      replay.use(split.start.layout(state.streams.sources));
      if (split.start.header() != null) {
        state.header.named(split.start.header());
      }
    }
  }
}
