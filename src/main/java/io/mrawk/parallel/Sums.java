package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Places;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.runtime.value.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds what parts have noted to the sums of a run. Close it before that run goes on. */
final class Sums implements AutoCloseable {
  private static final int SCALARS_SITE = -2;

  private final RunState state;

  /** The scalar sums by slot, so that they are updated as elements are. */
  private final AwkArray scalars = new AwkArray();

  /** By slot, the array that holds a sum; null until it is needed. */
  private final @Nullable AwkArray[] roots;

  private final int[] depths;

  @SuppressWarnings("unused") // Storing what was loaded keeps the JIT from dropping the loads.
  private long prefetched;

  Sums(RunState state, SplitPlan plan) {
    this.state = state;
    state.memory.hold(SCALARS_SITE, scalars);

    roots = new AwkArray[state.program.names().globals().size()];
    depths = new int[roots.length];
    for (int slot = 0; slot < roots.length; slot++) {
      boolean isScalar = plan.isSum(slot) && !plan.isArray(slot);
      // With no gaps, each key is its own cell.
      scalars.put(
          slot, isScalar ? new Value(state.values[slot], state.numbers[slot]) : Value.UNSET);
      depths[slot] = plan.depth(slot);
      roots[slot] = isScalar ? scalars : null;
    }
  }

  /**
   * The name of a global that BEGIN has given another shape than the main rules expect, or null.
   */
  static @Nullable String misfit(RunState state, SplitPlan plan) {
    List<String> globals = state.program.names().globals();
    for (int slot = 0; slot < globals.size(); slot++) {
      Object value = state.values[slot];
      boolean isWritten = plan.isSum(slot) || plan.isTemporary(slot);
      if (isWritten
          && value != Tag.UNTYPED
          && (plan.isArray(slot) != (value instanceof AwkArray)
              || !hasDepth(value, plan.depth(slot)))) {
        return globals.get(slot);
      }
    }
    return null;
  }

  private static boolean hasDepth(Object value, int depth) {
    if (depth == 0 || !(value instanceof AwkArray array)) {
      return true;
    }
    List<AwkArray> subarrays = array.subarrays();
    boolean fits = subarrays.size() == (depth == 1 ? 0 : array.size());
    for (AwkArray subarray : subarrays) {
      fits = fits && hasDepth(subarray, depth - 1);
    }
    return fits;
  }

  void add(KeyBatch log) {
    int[] large = largeRoots();
    for (int from = 0; from < log.size(); ) {
      int to = Math.min(from + KeyBatch.MOST_PREFETCHED, log.size());
      for (int slot : large) {
        prefetched += log.prefetch(from, to, slot, root(slot));
      }
      from = add(log, from, to);
    }
  }

  private int[] largeRoots() {
    int[] slots = new int[roots.length];
    int count = 0;
    for (int slot = 0; slot < roots.length; slot++) {
      AwkArray root = roots[slot];
      if (root != null && root.size() >= KeyBatch.WORTH_PREFETCHING) {
        slots[count++] = slot;
      }
    }
    return Arrays.copyOf(slots, count);
  }

  /** Returns the next entry, which is past {@code to} if the last has several keys. */
  private int add(KeyBatch log, int from, int to) {
    int entry = log.addToNumbers(from, to, roots);
    while (entry < to) {
      AwkArray array = root(log.slot(entry));
      for (; !log.hasAmount(entry); entry++) {
        array = subarray(array, log.cell(entry, array, true, state.language));
      }
      add(array, log.cell(entry, array, true, state.language), log.amount(entry));
      entry = entry + 1 < to ? log.addToNumbers(entry + 1, to, roots) : entry + 1;
    }
    return entry;
  }

  /** Adds an entry that {@link MapSums} has written. */
  void add(ValueReader entry) {
    int slot = (int) entry.count();
    AwkArray array = root(slot);
    int cell = slot;
    for (int i = 0; i < depths[slot]; i++) {
      array = i == 0 ? array : subarray(array, cell);
      cell = array.cellOfTyped(entry.text(), state.language);
    }
    add(array, cell, entry.number());
  }

  private void add(AwkArray array, int cell, double amount) {
    if (!array.isNumber(cell)) {
      array.set(
          cell,
          Tag.NUMBER,
          Values.number(array.valueAt(cell), array.numberAt(cell), state.language));
    }
    array.setPlainNumber(cell, array.plainNumberAt(cell) + amount);
  }

  /** The array in a cell, which is made if the cell is new. */
  static AwkArray subarray(AwkArray array, int cell) {
    if (array.valueAt(cell) == Tag.UNTYPED) {
      array.setObject(cell, new AwkArray(true));
    }
    return (AwkArray) array.valueAt(cell);
  }

  private AwkArray root(int slot) {
    AwkArray root = roots[slot];
    if (root == null) {
      root = Places.absolute(slot, Program.NOWHERE).array(state);
      roots[slot] = root;
    }
    return root;
  }

  @Override
  public void close() {
    for (int slot = 0; slot < roots.length; slot++) {
      if (roots[slot] == scalars) {
        state.values[slot] = scalars.valueAt(slot);
        state.numbers[slot] = scalars.numberAt(slot);
      }
    }
    state.memory.hold(SCALARS_SITE, Tag.UNSET);
  }
}
