package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.MemoryLimit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts the memory that a run holds, and lets go of it. */
public final class RunMemory implements MemoryLimit.Holder {
  private static final int BYTES_PER_OPERAND = 64;

  private final RunState state;

  /** Operands that wait on Java's stack, by depth of call and then by site. */
  private final Map<Long, Object> operands = new HashMap<>();

  RunMemory(RunState state) {
    this.state = state;
  }

  /** Counts a value as the run's until this site of the current call holds another. */
  public <T> T hold(int site, T value) {
    if (MemoryLimit.isInUse() && !(value instanceof Tag && operands.isEmpty())) {
      long key = (long) state.depth << Integer.SIZE | Integer.toUnsignedLong(site);
      if (operands.put(key, value) == null) {
        MemoryLimit.claim(BYTES_PER_OPERAND);
      }
    }
    return value;
  }

  /**
   * Drops every slice of the input but those in global variables, so that their array can be filled
   * again. Call it between records. A cache that this leaves alone must copy its keys.
   */
  public void forgetInput() {
    state.nodes.forgetInput();
    state.record.set(state.streams.sources.newRow());
    state.input.forget();
    dropFinishedCalls();
    operands.clear();
    state.result = Tag.UNSET;
  }

  /** Lets go of the variables, to leave room for reporting a full heap. It must not allocate. */
  public void dropVariables() {
    Arrays.fill(state.values, SpecialVariable.COUNT, state.values.length, Tag.UNSET);
    state.result = Tag.UNSET;
  }

  private void dropFinishedCalls() {
    Object[] values = state.values;
    Arrays.fill(values, Math.min(state.top, values.length), values.length, Tag.UNTYPED);
  }

  /** Drops what the run can do without, and counts the rest. */
  @Override
  public long bytesHeld() {
    HeldBytes held = new HeldBytes();
    state.nodes.addTo(held);
    dropFinishedCalls();
    held.addValues(state.values);
    held.add((long) Double.BYTES * state.numbers.length);
    operands.keySet().removeIf(key -> key >>> Integer.SIZE > state.depth);
    held.add((long) BYTES_PER_OPERAND * operands.size());
    held.addValues(operands.values().toArray());
    held.addValue(state.result);
    held.addValue(state.scratch.array());
    held.addValue(state.input.current());
    state.record.addTo(held);
    state.streams.addTo(held);
    state.header.addTo(held);
    return held.total();
  }
}
