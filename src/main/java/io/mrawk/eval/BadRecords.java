package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.stream.HeldOutput;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets aside the records on which the main rules fail, up to an allowance. What such a record has
 * printed is dropped. What it has assigned stays so, since undoing that would cost every record.
 */
public final class BadRecords {
  /** Is told of each, while {@link Interpreter#position} still describes it. */
  public interface Listener {
    void setAside(Fault fault);
  }

  private static final int NR = SpecialVariable.NR.slot();

  private final RunState state;
  private final HeldOutput output;
  private final long allowance;
  private final Listener listener;
  private long count;
  private @Nullable RowSource source;
  private double recordNumber;
  private boolean wasHeaderDue;

  BadRecords(RunState state, long allowance, Listener listener) {
    this.state = state;
    this.allowance = allowance;
    this.listener = listener;
    output = state.streams.holdOutput();
  }

  /**
   * The main rules are about to run on the source's record, for which NR has yet to grow by {@code
   * uncounted}.
   */
  void start(RowSource from, int uncounted) {
    source = from;
    recordNumber = state.numbers[NR] + uncounted;
    wasHeaderDue = !state.header.isPrinted();
    output.hold();
  }

  /** The main rules are done with their record, if they had one. */
  void finish() {
    output.release();
  }

  /** Returns if the run can go on with the next record, and otherwise throws. */
  void setAside(Fault fault) {
    if (!output.isHolding()
        || fault.getCause() instanceof IOException
        || state.control.stopReason() != null) {
      throw fault;
    }
    if (count == allowance) {
      throw fault.adding("; that is one bad record more than the " + allowance + " allowed");
    }
    if (state.numbers[NR] != recordNumber) {
      throw fault.adding(
          "; the record cannot be set aside, as the script has read on or changed NR");
    }
    if (!output.takeBack()) {
      throw fault.adding(
          "; the record cannot be set aside, as some of its output has been flushed");
    }
    count++;
    if (wasHeaderDue) {
      state.header.takeBack();
    }
    state.record.set(Objects.requireNonNull(source).row());
    listener.setAside(fault);
  }
}
