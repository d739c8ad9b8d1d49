package io.mrawk.hadoop.shuffle;

import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * What Hadoop's settings let a reduce task hold in memory, in bytes.
 *
 * @param total for all fetched map outputs
 * @param single for one map output; a larger one goes to disk
 * @param mergeAt the amount at which those in memory are merged to disk
 * @param retained the amount that may stay while the reducer runs
 * @param isValid whether the settings are within the ranges that Hadoop accepts
 */
record ShuffleMemory(long total, long single, long mergeAt, long retained, boolean isValid) {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  static ShuffleMemory of(JobConf job) {
    float all =
        job.getFloat(
            MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT,
            MRJobConfig.DEFAULT_SHUFFLE_INPUT_BUFFER_PERCENT);
    float single = job.getFloat(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0.25f);
    float merge =
        job.getFloat(MRJobConfig.SHUFFLE_MERGE_PERCENT, MRJobConfig.DEFAULT_SHUFFLE_MERGE_PERCENT);
    float retained = job.getFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0);
    double heap =
        job.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory());
    double total = heap * all;
    return new ShuffleMemory(
        (long) total,
        (long) Math.min(total * single, MAX_ARRAY),
        (long) (total * merge),
        (long) (total * retained),
        single < merge
            && Stream.of(all, single, merge, retained).allMatch(share -> share >= 0 && share <= 1));
  }
}
