package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.RecordCursor;
import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Shows a cursor to Hadoop's reducers and combiners. The cursor's owner closes it. */
final class RawRecords implements RawKeyValueIterator {
  /** Hadoop asks for progress after every key, and a merge has to add up its segments. */
  private static final int CALLS_PER_UPDATE = 1024;

  private final RecordCursor cursor;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private int progressCalls;

  RawRecords(RecordCursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public boolean next() throws IOException {
    if (cursor.next()) {
      return true;
    }
    progress.set(1);
    return false;
  }

  @Override
  public DataInputBuffer getKey() {
    key.reset(cursor.key, cursor.keyAt, cursor.keyEnd - cursor.keyAt);
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    value.reset(cursor.value, cursor.valueAt, cursor.valueEnd - cursor.valueAt);
    return value;
  }

  @Override
  public Progress getProgress() {
    boolean due = progressCalls < CALLS_PER_UPDATE || progressCalls % CALLS_PER_UPDATE == 0;
    progressCalls = (progressCalls + 1) & Integer.MAX_VALUE;
    if (due && cursor instanceof Merge merge) {
      progress.set(merge.progress());
    }
    return progress;
  }

  @Override
  public void close() {}
}
