package io.mrawk.hadoop.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
  /** Where a record lies in the buffer. */
  private record Held(int start, int keyLength) {}

  private final RawComparator<?> comparator;
  private final DataOutputBuffer data = new DataOutputBuffer();
  private final List<Held> records = new ArrayList<>();
  private boolean isSorted = true;
  private @Nullable Writable key;
  private @Nullable Writable value;

  SortedOutput(RawComparator<?> comparator) {
    this.comparator = comparator;
  }

  @Override
  public void collect(Object reusedKey, Object reusedValue) throws IOException {
    key = (Writable) reusedKey;
    value = (Writable) reusedValue;
    int start = data.getLength();
    key.write(data);
    records.add(new Held(start, data.getLength() - start));
    value.write(data);
    int last = records.size() - 1;
    isSorted = isSorted && (last == 0 || compare(last - 1, last) <= 0);
  }

  void drainTo(OutputCollector<Object, Object> output) throws IOException {
    if (key == null || value == null) {
      return;
    }
    if (!isSorted) {
      // List.sort would refuse Hadoop's key-field comparator, which can contradict itself.
      new QuickSort().sort(this, 0, records.size());
    }
    DataInputBuffer in = new DataInputBuffer();
    for (Held held : records) {
      in.reset(data.getData(), held.start, data.getLength() - held.start);
      key.readFields(in);
      value.readFields(in);
      output.collect(key, value);
    }
  }

  /** Records with equal keys stay in the order in which they were printed. */
  @Override
  public int compare(int i, int j) {
    byte[] bytes = data.getData();
    Held left = records.get(i);
    Held right = records.get(j);
    int order =
        comparator.compare(bytes, left.start, left.keyLength, bytes, right.start, right.keyLength);
    return order != 0 ? order : Integer.compare(left.start, right.start);
  }

  @Override
  public void swap(int i, int j) {
    Collections.swap(records, i, j);
  }
}
