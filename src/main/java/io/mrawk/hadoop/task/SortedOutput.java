package io.mrawk.hadoop.task;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;
import org.jspecify.annotations.Nullable;

/**
 * Holds a combiner's records and passes them on in key order. Hadoop trusts that order without
 * checking it, and a script that prints with {@code for (k in a)} would split a reducer's groups.
 */
final class SortedOutput implements OutputCollector<Object, Object>, IndexedSortable {
  private final RawComparator<?> comparator;
  private final DataOutputBuffer data = new DataOutputBuffer();
  private int[] starts = new int[64];
  private int[] keyLengths = new int[64];
  private int count;
  private boolean isSorted = true;
  private @Nullable Writable key;
  private @Nullable Writable value;

  SortedOutput(RawComparator<?> comparator) {
    this.comparator = comparator;
  }

  @Override
  public void collect(Object reusedKey, Object reusedValue) throws IOException {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
      keyLengths = Arrays.copyOf(keyLengths, 2 * count);
    }
    key = (Writable) reusedKey;
    value = (Writable) reusedValue;
    starts[count] = data.getLength();
    key.write(data);
    keyLengths[count] = data.getLength() - starts[count];
    value.write(data);
    isSorted = isSorted && (count == 0 || compare(count - 1, count) <= 0);
    count++;
  }

  void drainTo(OutputCollector<Object, Object> output) throws IOException {
    if (key == null || value == null) {
      return;
    }
    if (!isSorted) {
      new QuickSort().sort(this, 0, count);
    }
    DataInputBuffer in = new DataInputBuffer();
    for (int i = 0; i < count; i++) {
      in.reset(data.getData(), starts[i], data.getLength() - starts[i]);
      key.readFields(in);
      value.readFields(in);
      output.collect(key, value);
    }
  }

  /** Records with equal keys stay in the order in which they were printed. */
  @Override
  public int compare(int i, int j) {
    byte[] bytes = data.getData();
    int order =
        comparator.compare(bytes, starts[i], keyLengths[i], bytes, starts[j], keyLengths[j]);
    return order != 0 ? order : Integer.compare(starts[i], starts[j]);
  }

  @Override
  public void swap(int i, int j) {
    swap(starts, i, j);
    swap(keyLengths, i, j);
  }

  private static void swap(int[] values, int i, int j) {
    int kept = values[i];
    values[i] = values[j];
    values[j] = kept;
  }
}
