package io.mrawk.eval.parallel;

import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the keys that one thread has fed in one array of results, or stands for a scalar result.
 * The thread looks each key up here, so whoever holds the array looks it up there only once.
 */
public final class ResultTable implements HeldBytes.Part {
  /** By key, its id. A scalar has the id 0 and no key. */
  final AwkArray ids = AwkArray.keepingKeyTypes();

  final int number;
  final int slot;
  final boolean isScalar;
  final @Nullable ResultTable parent;
  final int idInParent;

  /** By id, one more than the place in a {@link CompactLog} of the value's last update. */
  int[] lastEntries = {};

  // These three belong to the thread that holds the results.
  @Nullable AwkArray array;
  int[] cells = {};
  int moves;

  private final ResultTables all;
  private volatile Str[] keys = new Str[4];
  private @Nullable ResultTable[] children = {};

  ResultTable(
      ResultTables all, int slot, boolean isScalar, @Nullable ResultTable parent, int idInParent) {
    this.all = all;
    this.slot = slot;
    this.isScalar = isScalar;
    this.parent = parent;
    this.idInParent = idInParent;
    number = all.count();
  }

  /** The id of the key in a cell of {@link #ids}. */
  int idAt(int cell) {
    return ids.isNumber(cell) ? (int) ids.plainNumberAt(cell) : number(cell);
  }

  private int number(int cell) {
    int id = ids.size() - 1;
    if (id == keys.length) {
      keys = Arrays.copyOf(keys, 2 * id);
    }
    Str key = ids.typedKeyAt(cell);
    keys[id] = key;
    ids.setPlainNumber(cell, id);
    all.noteKey(key);
    return id;
  }

  Str key(int id) {
    return keys[id];
  }

  /** The table of the array that has this id here. */
  ResultTable child(int id) {
    if (id >= children.length) {
      children = Arrays.copyOf(children, 2 * id + 2);
    }
    ResultTable child = children[id];
    if (child == null) {
      child = all.add(slot, false, this, id);
      children[id] = child;
    }
    return child;
  }

  @Override
  public void addTo(HeldBytes held) {
    held.add(parent == null && number == 0 ? all.bytes() : 0);
  }
}
