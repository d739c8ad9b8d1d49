package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.compat.JobProperties;
import java.util.Iterator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedPartitioner;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jspecify.annotations.Nullable;

/** Gives a job the fast sort and merge, and gives its tasks their records as bytes. */
public final class FastShuffle {

  private static final String OLD_API_PARTITIONER = "mapred.partitioner.class";

  /** The share of the shuffle's buffer that a reducer may read without a trip through the disk. */
  private static final String RETAINED_SHARE = "0.25";

  /** A partitioner that never looks at the value, so that records can come as bytes. */
  public interface KeyPartitioner extends Partitioner<Text, Text> {}

  private FastShuffle() {}

  /**
   * Sets the job's plug-in classes; call it once the job is otherwise set up. It does nothing if
   * {@code mrawk.fast} is false, if the job has its own collector, or if the job is not covered.
   */
  public static void install(JobConf job) {
    ShuffleChoice.isClear(tryToInstall(job));
  }

  /** As {@link #install}, and returns why Hadoop's own sort or merge stays, or null. */
  public static @Nullable String tryToInstall(JobConf job) {
    String collector = MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR;
    if (job.getNumReduceTasks() == 0) {
      return null;
    }
    if (!isUnsetOr(job, collector, MapTask.MapOutputBuffer.class)) {
      return job.get(collector).contains(TextCollector.class.getName())
          ? null
          : collector + " is set";
    }
    String obstacle = ShuffleChoice.obstacle(job);
    if (obstacle != null) {
      return obstacle;
    }
    ShuffleChoice.recordLinked(job);
    job.set(collector, TextCollector.class.getName());
    replacePartitioner(job, OLD_API_PARTITIONER);
    replacePartitioner(job, MRJobConfig.PARTITIONER_CLASS_ATTR);
    String merge = MRConfig.SHUFFLE_CONSUMER_PLUGIN;
    if (!isUnsetOr(job, merge, Shuffle.class) && !isUnsetOr(job, merge, TextShuffle.class)) {
      return merge + " is set, and only the sort is replaced";
    }
    job.set(merge, TextShuffle.class.getName());
    JobProperties.replaceDefault(job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, RETAINED_SHARE);
    return null;
  }

  private static boolean isUnsetOr(JobConf job, String property, Class<?> stock) {
    return job.getTrimmed(property, stock.getName()).equals(stock.getName());
  }

  private static void replacePartitioner(JobConf job, String property) {
    String chosen = job.getTrimmed(property, "");
    if (chosen.equals(KeyFieldBasedPartitioner.class.getName())
        || chosen.equals(org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner.class.getName())) {
      job.set(property, KeyFieldPartitioner.class.getName());
    }
  }

  /**
   * A route for a mapper's output that needs no {@code Text}, or null if {@code output} must be
   * used. Call it on the task's thread, with the collector that the mapper was given.
   */
  public static @Nullable ByteCollector directOutput(OutputCollector<?, ?> output) {
    // Anything else, such as a chain's or a combiner's collector, must not be bypassed.
    return isClass(output, "MapTask$OldOutputCollector") ? TextCollector.running() : null;
  }

  /**
   * The whole input of a reduce task, or null if {@code values} must be used. Call it in the first
   * {@code reduce}, before taking a value. Read the result to its end and leave {@code values}
   * alone; Hadoop then has no more keys to offer.
   */
  public static @Nullable ReduceInput directInput(Iterator<?> values) {
    return isClass(values, "ReduceTask$ReduceValuesIterator") ? TextShuffle.running() : null;
  }

  private static boolean isClass(Object object, String privateClass) {
    return object.getClass().getName().equals("org.apache.hadoop.mapred." + privateClass);
  }
}
