package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.row.Header;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the blocks of a job's {@link SplitRun}s into the run that will do END. They must come in
 * order.
 */
public final class SplitMerge {

  /**
   * The last block of a split.
   *
   * @param hasPrinted whether the split has printed anything, which the header must then precede
   */
  record Ending(
      Str fileName, @Nullable Header header, boolean startsFile, boolean hasPrinted, PartEnd end) {
    void write(DataOutput out) throws IOException {
      ValueCodec.writeText(fileName, out);
      writeHeader(out);
      out.writeBoolean(startsFile);
      out.writeBoolean(hasPrinted);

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

    private void writeHeader(DataOutput out) throws IOException {
      out.writeInt(header == null ? -1 : header.names().size());
      if (header != null) {
        for (Str name : header.names()) {
          ValueCodec.writeText(name, out);
        }
        ValueCodec.writeText(Objects.requireNonNullElse(header.line(), Str.EMPTY), out);
        ValueCodec.writeText(Objects.requireNonNullElse(header.delimiter(), Str.EMPTY), out);
      }
    }

    private static @Nullable Header readHeader(DataInput in) throws IOException {
      int count = in.readInt();
      List<Str> names = new ArrayList<>();
      while (names.size() < count) {
        names.add(ValueCodec.readText(in));
      }
      return count < 0
          ? null
          : new Header(names, ValueCodec.readText(in), ValueCodec.readText(in), "");
    }

    static Ending read(DataInput in) throws IOException {
      Str fileName = ValueCodec.readText(in);
      Header header = readHeader(in);
      return new Ending(fileName, header, in.readBoolean(), in.readBoolean(), readEnd(in));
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
          takeHeader(ending);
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
  private void takeHeader(Ending ending) {
    state.header.named(ending.header());
    try {
      if (ending.hasPrinted()) {
        state.header.printIfDue().flush();
      }
    } catch (Fault fault) {
      throw new Fault(ending.fileName() + ": " + fault.getMessage());
    }
  }
}
