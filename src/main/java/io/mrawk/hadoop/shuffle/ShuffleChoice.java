package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.compat.HadoopLinks;
import io.mrawk.hadoop.task.context.SharedProperties;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.QuickSort;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Decides whether a job gets this package's sort and merge or Hadoop's own. */
final class ShuffleChoice {

  private static final int MAX_SORT_MEGABYTES = 2047;

  private static final String LINKED_BUILD = "mrawk.linked.hadoop";

  private ShuffleChoice() {}

  static int sortMegabytes(JobConf job) {
    return job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
  }

  /** Each task asks again, since a cluster's Hadoop and settings need not be the client's. */
  static boolean covers(JobConf job) {
    return isClear(obstacle(job));
  }

  /** Whether there is no obstacle. If there is one, the log names it. */
  static boolean isClear(@Nullable String obstacle) {
    if (obstacle != null) {
      LoggerFactory.getLogger(ShuffleChoice.class)
          .info("Using Hadoop's sort and merge: {}", obstacle);
    }
    return obstacle == null;
  }

  /** Spares the tasks from checking again that the classes link, if they have this very build. */
  static void recordLinked(JobConf job) {
    job.set(LINKED_BUILD, VersionInfo.getBuildVersion());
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
    String here = ShuffleChoice.class.getPackageName();
    return HadoopLinks.missing(
        ShuffleChoice.class.getClassLoader(),
        here + ".TextCollector",
        here + ".TextShuffle",
        here + ".KeyFieldPartitioner");
  }

  private static @Nullable String unsupportedSetting(JobConf job) {
    if (job.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)) {
      return "spills are encrypted";
    }
    String quickSort = QuickSort.class.getName();
    if (!job.getTrimmed(MRJobConfig.MAP_SORT_CLASS, quickSort).equals(quickSort)) {
      return MRJobConfig.MAP_SORT_CLASS + " is set";
    }
    if (job.getInt(MRJobConfig.SPILL_FILES_COUNT_LIMIT, -1) != -1) {
      return MRJobConfig.SPILL_FILES_COUNT_LIMIT + " is set";
    }
    int megabytes = sortMegabytes(job);
    if (megabytes < 1 || megabytes > MAX_SORT_MEGABYTES || !ShuffleMemory.of(job).isValid()) {
      return "a buffer size is out of range";
    }
    return null;
  }
}
