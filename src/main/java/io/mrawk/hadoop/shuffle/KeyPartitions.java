package io.mrawk.hadoop.shuffle;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.lib.HashPartitioner;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.util.ReflectionUtils;

/** Partitions keys without their values, for the partitioners that are known to allow that. */
final class KeyPartitions {
  private final int count;

  /** Whether {@link #of} gives the job's partitions. */
  final boolean areKnown;

  private final Partitioner<Text, Text> partitioner;
  private final Text text = new Text();

  KeyPartitions(JobConf job) {
    count = job.getNumReduceTasks();
    Class<?> chosen = count == 1 ? HashPartitioner.class : job.getPartitionerClass();
    boolean byFields =
        chosen == KeyFieldPartitioner.class || chosen == KeyFieldBasedPartitioner.class;
    boolean isOurs = FastShuffle.KeyPartitioner.class.isAssignableFrom(chosen);
    areKnown = byFields || isOurs || chosen == HashPartitioner.class;
    if (isOurs) {
      partitioner = (FastShuffle.KeyPartitioner) ReflectionUtils.newInstance(chosen, job);
    } else {
      partitioner = byFields ? new KeyFieldPartitioner<>() : new HashPartitioner<>();
    }
    partitioner.configure(job);
  }

  int of(byte[] key, int from, int to) {
    if (count == 1) {
      return 0;
    }
    text.set(key, from, to - from);
    return partitioner.getPartition(text, text, count);
  }
}
