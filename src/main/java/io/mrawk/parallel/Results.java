package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Feed;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Places;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.GrowingStr;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes what parts have left into the run that holds the results. Close it before that run goes on.
 */
final class Results implements AutoCloseable {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();
  private static final int SCALARS_SITE = -2;

  /** A smaller array is in a cache anyway. */
  private static final int WORTH_PREFETCHING = 4096;

  final RunState state;

  /** The scalar results by slot, so that they are updated as elements are. */
  private final AwkArray scalars = new AwkArray();

  /** By slot, the array that holds a result; null until it is needed. */
  private final @Nullable AwkArray[] roots;

  /**
   * The log that is being applied, and the entries from which and to which the current keys run.
   */
  private UpdateLog log = new UpdateLog();

  private int firstKey;
  private int lastKey;

  @SuppressWarnings("unused") // Storing what was loaded keeps the JIT from dropping the loads.
  private long prefetched;

  Results(RunState state, SplitPlan plan) {
    this.state = state;
    state.memory.hold(SCALARS_SITE, scalars);

    roots = new AwkArray[state.program.names().globals().size()];
    for (int slot = 0; slot < roots.length; slot++) {
      boolean isScalar = plan.isResult(slot) && !plan.isArray(slot);
      // With no gaps, each key is its own cell.
      scalars.put(
          slot, isScalar ? new Value(state.values[slot], state.numbers[slot]) : Value.UNSET);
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
      boolean isWritten = plan.isResult(slot) || plan.isTemporary(slot);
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

  void apply(UpdateLog updates) {
    log = updates;
    int[] large = largeRoots();
    for (int from = 0; from < log.size(); ) {
      int to = Math.min(from + KeyBatch.MOST_PREFETCHED, log.size());
      for (int slot : large) {
        prefetched += log.keys.prefetch(from, to, slot, root(slot));
      }
      from = applyEntries(from, to);
    }
  }

  private int[] largeRoots() {
    int[] slots = new int[roots.length];
    int count = 0;
    for (int slot = 0; slot < roots.length; slot++) {
      AwkArray root = roots[slot];
      if (root != null && root.size() >= WORTH_PREFETCHING) {
        slots[count++] = slot;
      }
    }
    return Arrays.copyOf(slots, count);
  }

  /** Returns the next entry, which is past {@code to} if the last has several keys. */
  private int applyEntries(int from, int to) {
    int entry = from;
    while (entry < to) {
      entry = log.keys.addToNumbers(entry, to, roots);
      if (entry < to) {
        entry = applyOther(entry) + 1;
      }
    }
    return entry;
  }

  private void add(AwkArray array, int cell, int entry) {
    if (!array.isNumber(cell)) {
      array.set(
          cell,
          Tag.NUMBER,
          Values.number(array.valueAt(cell), array.numberAt(cell), state.language));
    }
    array.setPlainNumber(cell, array.plainNumberAt(cell) + log.keys.amount(entry));
  }

  /** Returns the last entry that it has used. */
  private int applyOther(int entry) {
    firstKey = entry;
    lastKey = entry;
    while (log.update(lastKey) == Update.Visit.ENTER) {
      lastKey++;
    }
    AwkArray array = innermost(log.keys.slot(entry));
    Update update = log.update(lastKey);
    int size = array.size();
    int cell = log.keys.cell(lastKey, array, state.language);
    if (update == null) {
      add(array, cell, lastKey);
    } else {
      update.apply(this, array, cell, array.size() != size);
    }
    return lastKey;
  }

  /** Assigns the element of another result that has the keys of the current update. */
  void storeAtSameKey(int slot, Value value) {
    AwkArray array = innermost(slot);
    array.set(array == scalars ? slot : log.keys.cell(lastKey, array, state.language), value);
  }

  boolean holdsScalars(AwkArray array) {
    return array == scalars;
  }

  private AwkArray innermost(int slot) {
    AwkArray array = root(slot);
    for (int key = firstKey; key < lastKey; key++) {
      array = subarray(array, log.keys.cell(key, array, state.language));
    }
    return array;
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

  /** Takes on the count of a part's records, and what the last of them has left behind. */
  void apply(PartEnd end) {
    state.numbers[NR] += (double) end.records();
    state.numbers[FNR] += (double) end.records();
    for (Map.Entry<Integer, Value> variable : end.temporaries().entrySet()) {
      state.values[variable.getKey()] = variable.getValue().content();
      state.numbers[variable.getKey()] = variable.getValue().number();
    }
    if (end.records() > 0) {
      state.record.restore(end.lastRecord());
    }
  }

  boolean isUnset(Feed.Unset test, Value current, boolean isNew) {
    if (test == Feed.Unset.NEVER || test == Feed.Unset.ABSENT) {
      return test == Feed.Unset.ABSENT && isNew;
    }
    return test == Feed.Unset.EMPTY
        ? !Values.isNumber(current.content()) && state.textOf(current).isEmpty()
        : !Values.truth(current.content(), current.number(), state.language);
  }

  static Str join(RunState state, Str head, Str tail) {
    return GrowingStr.join(
        head,
        tail.bytes,
        tail.start,
        tail.end,
        head.length() >= GrowingStr.WORTHWHILE_LENGTH,
        state.control);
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
