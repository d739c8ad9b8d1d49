package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's shuffle with a faster merge for text keys and values, to be named in {@code
 * mapreduce.job.reduce.shuffle.consumer.plugin.class}. Fetching and retrying stay Hadoop's, and so
 * does the merge of any job that is not covered.
 */
public final class TextShuffle extends SamplingShuffle<Text, Text> {
  /** Hadoop hides the merge from a reducer, but runs both on the task's thread. */
  private static final ThreadLocal<ReduceInput> RUNNING = new ThreadLocal<>();

  private @Nullable FetchedOutputs outputs;

  static @Nullable ReduceInput running() {
    return RUNNING.get();
  }

  @Override
  @SuppressWarnings("rawtypes") // The overridden method has a raw parameter.
  protected MergeManager<Text, Text> createMergeManager(ShuffleConsumerPlugin.Context context) {
    RUNNING.remove();
    if (!FastShuffle.covers(context.getJobConf())) {
      return super.createMergeManager(context);
    }
    try {
      outputs = new FetchedOutputs(context, this);
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot set up the merge: " + e.getMessage(), e);
    }
    // A group must simply be a run of one key. The old API groups deserialised keys, and for those
    // the key-field comparator ignores its options.
    RawComparator<?> grouping = context.getJobConf().getOutputValueGroupingComparator();
    boolean isOneGroup = grouping instanceof ReduceInput.SingleGroup;
    if (isOneGroup
        || grouping.getClass() == Text.Comparator.class
        || KeyOrder.isKeyFieldBased(grouping)) {
      Task.TaskReporter reporter = (Task.TaskReporter) context.getReporter();
      RUNNING.set(new ReduceInput(outputs.finalMerge, reporter, sample(), isOneGroup));
    }
    return outputs;
  }

  @Override
  public void close() {
    RUNNING.remove();
    super.close();
    if (outputs != null) {
      try {
        outputs.discard();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
