package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * All the records of a reduce task, in order, as ranges of bytes that hold until the next step. It
 * keeps Hadoop's input counters and progress.
 */
public final class ReduceInput {
  private static final int RECORDS_PER_UPDATE = 4096;

  private final Merge merge;
  private final Task.TaskReporter reporter;
  private final PartitionSample sample;
  private final Counters.Counter records;
  private final Counters.Counter groups;
  private final ByteBuilder groupKey = new ByteBuilder();
  private final boolean isOneGroup;
  private boolean started;
  private int sinceUpdate;

  /**
   * Makes a reducer's whole input one group. Hadoop's old API shows a reducer only a group's first
   * key, so this moves that key on: it is always that of the value that comes next.
   */
  public static final class SingleGroup extends WritableComparator {
    @Override
    public int compare(Object shown, Object next) {
      ((Text) shown).set((Text) next);
      return 0;
    }
  }

  ReduceInput(Merge merge, Task.TaskReporter reporter, PartitionSample sample, boolean isOneGroup) {
    this.isOneGroup = isOneGroup;
    this.sample = sample;
    this.merge = merge;
    this.reporter = reporter;
    this.records = reporter.getCounter(TaskCounter.REDUCE_INPUT_RECORDS);
    this.groups = reporter.getCounter(TaskCounter.REDUCE_INPUT_GROUPS);
  }

  /** Passes on the next record, whose bytes must not be changed; false at the end. */
  public boolean next(ByteCollector reader) throws IOException {
    if (!started) {
      // Hadoop has already stepped to the first record, and has counted its group.
      started = true;
      rememberKey();
    } else if (!merge.next()) {
      return false;
    } else {
      if (!isOneGroup && !merge.sameKey && !isGroupKey()) {
        groups.increment(1);
        rememberKey();
      }
      if (sample.count()) {
        sample.add(merge.key, merge.keyAt, merge.keyEnd);
      }
    }
    records.increment(1);
    reporter.progress();
    if (++sinceUpdate == RECORDS_PER_UPDATE) {
      sinceUpdate = 0;
      reporter.setProgress(merge.progress());
    }
    byte[] both = merge.key;
    reader.collect(
        both,
        VarInt.skip(both, merge.keyAt),
        merge.keyEnd,
        VarInt.skip(both, merge.valueAt),
        merge.valueEnd);
    return true;
  }

  private boolean isGroupKey() {
    int size = merge.keyEnd - merge.keyAt;
    return size == groupKey.length()
        && Bytes.same(groupKey.array(), 0, merge.key, merge.keyAt, size);
  }

  private void rememberKey() {
    groupKey.setLength(0);
    groupKey.append(merge.key, merge.keyAt, merge.keyEnd);
  }
}
