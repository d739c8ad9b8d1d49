package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.compat.HadoopLinks;
import io.mrawk.hadoop.task.context.SharedProperties;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.QuickSort;
import org.apache.hadoop.util.VersionInfo;
import org.apache.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** Gives a job the fast sort and merge, and gives its tasks their records as bytes. */
public final class FastShuffle {

  private static final int MAX_SORT_MEGABYTES = 2047;

  private static final String LINKED_BUILD = "mrawk.linked.hadoop";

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
    isClear(tryToInstall(job));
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
    String obstacle = obstacle(job);
    if (obstacle != null) {
      return obstacle;
    }
    // Tasks that have this very build of Hadoop need not check again that the classes link.
    job.set(LINKED_BUILD, VersionInfo.getBuildVersion());
    job.set(collector, TextCollector.class.getName());
    replacePartitioner(job);
    String merge = MRConfig.SHUFFLE_CONSUMER_PLUGIN;
    if (!isUnsetOr(job, merge, Shuffle.class) && !isUnsetOr(job, merge, TextShuffle.class)) {
      return merge + " is set, and only the sort is replaced";
    }
    job.set(merge, TextShuffle.class.getName());
    SharedProperties.replaceDefault(job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, RETAINED_SHARE);
    return null;
  }

  private static boolean isUnsetOr(JobConf job, String property, Class<?> stock) {
    return job.getTrimmed(property, stock.getName()).equals(stock.getName());
  }

  /** Puts {@link KeyFieldPartitioner} in the place of Hadoop's, under either API. */
  public static void replacePartitioner(JobConf job) {
    for (String setting : List.of("mapred.partitioner.class", MRJobConfig.PARTITIONER_CLASS_ATTR)) {
      if (job.getTrimmed(setting, "")
          .matches("org\\.apache\\.hadoop\\..*\\.KeyFieldBasedPartitioner")) {
        job.set(setting, KeyFieldPartitioner.class.getName());
      }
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

  static int sortMegabytes(JobConf job) {
    return job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
  }

  /** Each task asks again, since a cluster's Hadoop and settings need not be the client's. */
  static boolean covers(JobConf job) {
    return isClear(obstacle(job));
  }

  /** Whether there is no obstacle. If there is one, the log names it. */
  private static boolean isClear(@Nullable String obstacle) {
    if (obstacle != null) {
      Logger.getLogger(FastShuffle.class).info("Using Hadoop's sort and merge: " + obstacle);
    }
    return obstacle == null;
  }

  /** Why Hadoop's own classes must run the job, or null. */
  static @Nullable String obstacle(JobConf job) {
    if (!SharedProperties.isFast(job)) {
      return SharedProperties.FAST + " is false";
    }
    if (job.getMapOutputKeyClass() != Text.class || job.getMapOutputValueClass() != Text.class) {
      return "map output keys and values are not both Text";
    }
    Object serialization = new SerializationFactory(job).getSerialization(Text.class);
    if (serialization == null || serialization.getClass() != WritableSerialization.class) {
      return "io.serializations changes how Text is written";
    }
    String setting = unsupportedSetting(job);
    if (setting != null || VersionInfo.getBuildVersion().equals(job.get(LINKED_BUILD))) {
      return setting;
    }
    String here = FastShuffle.class.getPackageName();
    return HadoopLinks.missing(
        FastShuffle.class.getClassLoader(),
        here + ".TextCollector",
        here + ".TextShuffle",
        here + ".KeyFieldPartitioner");
  }

  private static @Nullable String unsupportedSetting(JobConf job) {
    if (job.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)) {
      return "spills are encrypted";
    }
    if (!isUnsetOr(job, MRJobConfig.MAP_SORT_CLASS, QuickSort.class)) {
      return MRJobConfig.MAP_SORT_CLASS + " is set";
    }
    if (job.getInt(MRJobConfig.SPILL_FILES_COUNT_LIMIT, -1) != -1) {
      return MRJobConfig.SPILL_FILES_COUNT_LIMIT + " is set";
    }
    int megabytes = sortMegabytes(job);
    boolean isValid =
        megabytes >= 1 && megabytes <= MAX_SORT_MEGABYTES && ShuffleMemory.of(job).isValid();
    return isValid ? null : "a buffer size is out of range";
  }
}
