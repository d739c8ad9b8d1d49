package io.mrawk.hadoop;

import io.mrawk.hadoop.task.GroupTask;
import io.mrawk.job.Phase;

/**
 * Runs the awk arguments in {@code mrawk.combine.args} over sorted map output, under either of
 * Hadoop's APIs.
 */
public final class AwkCombiner extends GroupTask {
  public AwkCombiner() {
    super(Phase.COMBINE);
  }
}
