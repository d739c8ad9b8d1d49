package io.mrawk.eval.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Feed;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Places;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.GrowingStr;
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
public final class Results implements AutoCloseable {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();
  private static final int SCALARS_SITE = -2;

  final RunState state;

  /** The scalar results by slot, so that they are updated as elements are. */
  private final AwkArray scalars = new AwkArray();

  private boolean wasAbsent;

  Results(RunState state) {
    this.state = state;
    state.hold(SCALARS_SITE, scalars);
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

  void apply(UpdateLog log) {
    ResultTable[] tables = log.tables.byNumber();
    for (int entry = 0; entry < log.size; entry++) {
      ResultTable table = tables[log.tableNumber(entry)];
      Update update = log.update(entry);
      if (update == null) {
        add(table, log.id(entry), log.amounts[entry]);
      } else {
        apply(table, log.id(entry), update);
      }
    }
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

  private void add(ResultTable table, int id, double amount) {
    AwkArray array = arrayOf(table);
    int cell = cell(table, array, id);
    if (!array.isNumber(cell)) {
      array.set(
          cell,
          Tag.NUMBER,
          Values.number(array.valueAt(cell), array.numberAt(cell), state.language));
    }
    array.setPlainNumber(cell, array.plainNumberAt(cell) + amount);
  }

  void apply(ResultTable table, int id, Update update) {
    AwkArray array = arrayOf(table);
    wasAbsent = false;
    int cell = cell(table, array, id);
    update.apply(this, array, cell, wasAbsent);
  }

  private AwkArray arrayOf(ResultTable table) {
    AwkArray array = table.array;
    if (array == null) {
      array = table.isScalar ? scalars : findArray(table);
      table.array = array;
    }
    return array;
  }

  private AwkArray findArray(ResultTable table) {
    ResultTable parent = table.parent;
    if (parent == null) {
      return Places.absolute(table.slot, Program.NOWHERE).array(state);
    }
    AwkArray outer = arrayOf(parent);
    int cell = cell(parent, outer, table.idInParent);
    if (outer.valueAt(cell) == Tag.UNTYPED) {
      outer.setObject(cell, new AwkArray(true));
    }
    return (AwkArray) outer.valueAt(cell);
  }

  private int cell(ResultTable table, AwkArray array, int id) {
    int[] cells = table.cells;
    int known = id < cells.length && table.moves == array.moves() ? cells[id] : 0;
    return known > 0 ? known - 1 : findCell(table, array, id);
  }

  private int findCell(ResultTable table, AwkArray array, int id) {
    int size = array.size();
    int cell =
        table.isScalar
            ? array.cell(table.slot, true)
            : array.cellOfTyped(table.key(id), state.language);
    wasAbsent = array.size() != size;
    if (table.isScalar && wasAbsent) {
      Object value = Places.absolute(table.slot, Program.NOWHERE).value(state);
      array.set(cell, value, state.number);
    }
    if (id >= table.cells.length) {
      table.cells = Arrays.copyOf(table.cells, 2 * id + 2);
    }
    if (table.moves != array.moves()) {
      Arrays.fill(table.cells, 0);
      table.moves = array.moves();
    }
    table.cells[id] = cell + 1;
    return cell;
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
    for (int slot = 0; slot < state.program.names().globals().size(); slot++) {
      int cell = scalars.cell(slot, false);
      if (cell != AwkArray.ABSENT) {
        state.values[slot] = scalars.valueAt(cell);
        state.numbers[slot] = scalars.numberAt(cell);
      }
    }
    state.hold(SCALARS_SITE, Tag.UNSET);
  }
}
