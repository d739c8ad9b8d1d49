package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.eval.TableHeader;
import io.mrawk.format.HeaderLine;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the blocks of a job's {@link SplitRun}s into the run that will do END. They must come in
 * order.
 */
public final class SplitMerge {
  /** What a split has printed, as far as the header depends on it. */
  enum Printed {
    NOTHING,
    TEXT,
    RECORDS
  }

  /**
   * The last block of a split.
   *
   * @param header the line that names the file's columns
   */
  record Ending(
      Str fileName, @Nullable Str header, boolean startsFile, Printed printed, PartEnd end) {
    void write(DataOutput out) throws IOException {
      ValueCodec.writeText(fileName, out);
      ValueCodec.write(header == null ? Value.UNSET : Value.of(header), out);
      out.writeBoolean(startsFile);
      out.writeUTF(printed.name());

      out.writeLong(end.records());
      out.writeInt(end.temporaries().size());
      for (Map.Entry<Integer, Value> variable : end.temporaries().entrySet()) {
        out.writeInt(variable.getKey());
        ValueCodec.write(variable.getValue(), out);
      }
      out.writeInt(end.lastRecord().size());
      for (Value field : end.lastRecord()) {
        ValueCodec.write(field, out);
      }
    }

    static Ending read(DataInput in) throws IOException {
      Str fileName = ValueCodec.readText(in);
      Str header = ValueCodec.read(in).content() instanceof Str text ? text : null;
      return new Ending(
          fileName, header, in.readBoolean(), Printed.valueOf(in.readUTF()), readEnd(in));
    }

    private static PartEnd readEnd(DataInput in) throws IOException {
      PartEnd end = new PartEnd(0, in.readLong(), 0, new HashMap<>(), new ArrayList<>());
      for (int left = in.readInt(); left > 0; left--) {
        end.temporaries().put(in.readInt(), ValueCodec.read(in));
      }
      for (int left = in.readInt(); left > 0; left--) {
        end.lastRecord().add(ValueCodec.read(in));
      }
      return end;
    }
  }

  private final RunState state;
  private final SplitPlan plan;

  /** The run must have done BEGIN. */
  public SplitMerge(RunState state, SplitProgram program) {
    this.state = state;
    plan = program.plan();
    requireFit(state, plan);
  }

  static void requireFit(RunState state, SplitPlan plan) {
    String misfit = Results.misfit(state, plan);
    if (misfit != null) {
      throw new Fault("'" + misfit + "' is a scalar in one place and an array in another");
    }
    if (state.numbers[SpecialVariable.NR.slot()] < 0 && plan.testsPosition()) {
      throw new Fault("NR is set below 0, so a task cannot tell the first records; leave NR alone");
    }
  }

  public void merge(byte[] block) {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(block));
    try (Results results = new Results(state, plan)) {
      if (in.readByte() == SplitRun.END) {
        Ending ending = Ending.read(in);
        if (ending.startsFile()) {
          state.specials.set(SpecialVariable.FILENAME, Value.of(ending.fileName()));
          state.specials.set(SpecialVariable.FNR, 0);
        }
        if (ending.header() != null) {
          takeHeader(state.header, ending.header(), ending);
        }
        results.apply(ending.end());
        return;
      }
      UpdateLog updates = new UpdateLog();
      while (in.available() > 0) {
        UpdateCodec.read(in, updates);
      }
      results.apply(updates);
    } catch (IOException e) {
      throw Fault.cannot("read what a map has passed on", e);
    }
  }

  /** The header goes into the output's first part, with the names that one run would print. */
  private void takeHeader(TableHeader header, Str names, Ending ending) {
    header.named(HeaderLine.parse(names, state.streams.sources.input));
    if (ending.printed() != Printed.NOTHING) {
      header.printIfDue();
      state.streams.standardOutput.flush();
    }
    try {
      if (ending.printed() == Printed.RECORDS) {
        header.requirePrintedColumns();
      }
    } catch (Fault fault) {
      throw new Fault(ending.fileName() + ": " + fault.getMessage());
    }
  }
}
