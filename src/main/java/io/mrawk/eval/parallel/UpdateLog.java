package io.mrawk.eval.parallel;

import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the records of a part do to results, in order. Doing the same in the same order gives what
 * one thread would have, to the last bit of a sum and the order of an array's keys.
 */
public class UpdateLog {
  private static final int BYTES_PER_ENTRY = 16;
  private static final int BYTES_PER_UPDATE = 128;

  ResultTables tables = new ResultTables();
  int size;

  /** Each entry's table and id. */
  long[] places = new long[256];

  double[] amounts = new double[places.length];

  /** Null, or past the end, for an entry that adds its amount. Most logs have no other kind. */
  @Nullable Update[] updates = {};

  private long updateBytes;
  private long mostBytes = Long.MAX_VALUE;

  /** Empties the log, for a part that fails rather than note more than so much. */
  final void reset(ResultTables ofWriter, long limit) {
    Arrays.fill(updates, 0, Math.min(size, updates.length), null);
    tables = ofWriter;
    mostBytes = limit;
    size = 0;
    updateBytes = 0;
  }

  void add(ResultTable table, int id, double amount) {
    int entry = append(table, id);
    amounts[entry] = amount;
  }

  void add(ResultTable table, int id, Update update) {
    replace(append(table, id), update);
  }

  final void replace(int entry, Update update) {
    if (entry >= updates.length) {
      updates = Arrays.copyOf(updates, places.length);
    }
    updateBytes += updates[entry] == null ? BYTES_PER_UPDATE + textLength(update) : 0;
    updates[entry] = update;
    requireRoom();
  }

  private static int textLength(Update update) {
    if (update instanceof Update.Append append) {
      return append.rest().length();
    }
    return update instanceof Update.Store store && store.value().content() instanceof Str text
        ? text.length()
        : 0;
  }

  private int append(ResultTable table, int id) {
    if (size == places.length) {
      requireRoom();
      MemoryLimit.claim(2L * size * BYTES_PER_ENTRY);
      places = Arrays.copyOf(places, 2 * size);
      amounts = Arrays.copyOf(amounts, 2 * size);
    }
    places[size] = (long) table.number << Integer.SIZE | id;
    return size++;
  }

  private void requireRoom() {
    if (bytes() > mostBytes) {
      throw new LimitException("a part has too much to pass on");
    }
  }

  /** About how much memory the entries take. */
  long bytes() {
    return (long) size * BYTES_PER_ENTRY + updateBytes;
  }

  final int tableNumber(int entry) {
    return (int) (places[entry] >>> Integer.SIZE);
  }

  final int id(int entry) {
    return (int) places[entry];
  }

  final @Nullable Update update(int entry) {
    return entry < updates.length ? updates[entry] : null;
  }
}
