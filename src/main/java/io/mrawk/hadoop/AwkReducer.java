package io.mrawk.hadoop;

import io.mrawk.hadoop.task.GroupTask;
import io.mrawk.job.Phase;

/**
 * Runs the awk arguments in {@code mrawk.reduce.args} over a partition, under either of Hadoop's
 * APIs.
 */
public final class AwkReducer extends GroupTask {
  public AwkReducer() {
    super(Phase.REDUCE);
  }
}
