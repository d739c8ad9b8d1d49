package io.mrawk.eval.parallel;

import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All of one thread's tables, by number. */
final class ResultTables {
  private static final int BYTES_PER_TABLE = 600;
  private static final int BYTES_PER_KEY = 130;

  private volatile ResultTable[] tables = new ResultTable[4];
  private int count;
  private long bytes;

  ResultTable add(int slot, boolean isScalar, @Nullable ResultTable parent, int idInParent) {
    ResultTable table = new ResultTable(this, slot, isScalar, parent, idInParent);
    if (count == tables.length) {
      tables = Arrays.copyOf(tables, 2 * count);
    }
    tables[count++] = table;
    bytes += BYTES_PER_TABLE;
    return table;
  }

  void noteKey(Str key) {
    bytes += BYTES_PER_KEY + key.length();
  }

  int count() {
    return count;
  }

  /** About how much memory they take. */
  long bytes() {
    return bytes;
  }

  /** Another thread may use those that it has been told of. */
  ResultTable[] byNumber() {
    return tables;
  }
}
