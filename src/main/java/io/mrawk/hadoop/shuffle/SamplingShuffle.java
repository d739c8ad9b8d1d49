package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.Progress;

/** Hadoop's shuffle, with a {@link PartitionSample} of what any kind of reducer reads from it. */
@SuppressWarnings("NullAway.Init") // Hadoop calls init first.
public class SamplingShuffle<K, V> extends Shuffle<K, V> {
  private PartitionSample sample;
  private TaskAttemptID attempt;

  @Override
  @SuppressWarnings("rawtypes") // The overridden method has a raw parameter.
  public void init(ShuffleConsumerPlugin.Context context) {
    sample = new PartitionSample(context.getJobConf());
    attempt = context.getReduceId();
    super.init(context);
  }

  final PartitionSample sample() {
    return sample;
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    return new SampledRecords(super.run(), sample);
  }

  @Override
  public void close() {
    super.close();
    sample.save(attempt);
  }

  private record SampledRecords(RawKeyValueIterator records, PartitionSample sample)
      implements RawKeyValueIterator {
    @Override
    public boolean next() throws IOException {
      boolean found = records.next();
      if (found && sample.count()) {
        DataInputBuffer key = records.getKey();
        sample.add(key.getData(), key.getPosition(), key.getLength());
      }
      return found;
    }

    @Override
    public DataInputBuffer getKey() throws IOException {
      return records.getKey();
    }

    @Override
    public DataInputBuffer getValue() throws IOException {
      return records.getValue();
    }

    @Override
    public Progress getProgress() {
      return records.getProgress();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
