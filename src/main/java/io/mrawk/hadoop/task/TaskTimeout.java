package io.mrawk.hadoop.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.mrawk.hadoop.compat.JobProperties;
import io.mrawk.run.Run;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Ends a script that neither reads nor prints for {@code mapreduce.task.timeout}. YARN would kill a
 * silent task too, but could not say where the script was.
 */
final class TaskTimeout {
  private final long limitMillis;
  private final Run run;
  private long activeAt = System.nanoTime();

  TaskTimeout(Configuration conf, Run run) {
    // The local runner has no timeout, so there only a value that someone has chosen applies.
    boolean applies =
        !SharedProperties.isLocal(conf) || !JobProperties.isDefault(conf, MRJobConfig.TASK_TIMEOUT);
    this.limitMillis = applies ? conf.getLong(MRJobConfig.TASK_TIMEOUT, 0) : 0;
    this.run = run;
  }

  /** Takes whether the script has been active since the last call. */
  void check(boolean active) {
    long now = System.nanoTime();
    if (active) {
      activeAt = now;
    } else if (limitMillis > 0 && NANOSECONDS.toMillis(now - activeAt) > limitMillis) {
      run.cancel(
          "timed out here: the script has not read a record or printed for %d ms (%s)"
              .formatted(limitMillis, MRJobConfig.TASK_TIMEOUT));
    }
  }
}
