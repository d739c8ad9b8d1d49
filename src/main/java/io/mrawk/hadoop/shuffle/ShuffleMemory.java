package io.mrawk.hadoop.shuffle;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * What Hadoop's settings let a reduce task hold in memory, in bytes.
 *
 * @param total for all fetched map outputs
 * @param single for one map output; a larger one goes to disk
 * @param mergeAt the amount at which those in memory are merged to disk
 * @param retained the amount that may stay while the reducer runs
 */
record ShuffleMemory(long total, long single, long mergeAt, long retained) {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  static ShuffleMemory of(JobConf job) {
    double heap =
        job.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory());
    double total = heap * totalShare(job);
    return new ShuffleMemory(
        (long) total,
        (long) Math.min(total * singleShare(job), MAX_ARRAY),
        (long) (total * mergeShare(job)),
        (long) (total * retainedShare(job)));
  }

  static boolean isValid(JobConf job) {
    return isShare(totalShare(job))
        && isShare(singleShare(job))
        && isShare(mergeShare(job))
        && isShare(retainedShare(job))
        && singleShare(job) < mergeShare(job);
  }

  private static boolean isShare(float share) {
    return share >= 0 && share <= 1;
  }

  private static float totalShare(JobConf job) {
    return job.getFloat(
        MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, MRJobConfig.DEFAULT_SHUFFLE_INPUT_BUFFER_PERCENT);
  }

  private static float singleShare(JobConf job) {
    return job.getFloat(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0.25f);
  }

  private static float mergeShare(JobConf job) {
    return job.getFloat(
        MRJobConfig.SHUFFLE_MERGE_PERCENT, MRJobConfig.DEFAULT_SHUFFLE_MERGE_PERCENT);
  }

  private static float retainedShare(JobConf job) {
    return job.getFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0);
  }
}
