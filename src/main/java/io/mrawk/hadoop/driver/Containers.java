package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.task.GroupedTextInput;
import io.mrawk.hadoop.task.GroupedTextOutput;
import io.mrawk.hadoop.task.JobRules;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Cuts what a job pays for starting containers, where nobody has chosen otherwise. */
final class Containers {
  static final String GROUP_SPLITS = "mrawk.group.splits";

  /** Whoever sets one of these has chosen how many maps there are. */
  private static final List<String> SPLIT_SETTINGS =
      List.of(
          MRJobConfig.NUM_MAPS,
          "mapreduce.input.fileinputformat.split.minsize",
          "mapreduce.input.fileinputformat.split.maxsize");

  /**
   * Above zero, each of these gives up on a task or limits what it may do. It was chosen for a task
   * of one split, and would hit the other splits of a group too.
   */
  private static final List<String> TASK_LIMITS =
      List.of(
          MRJobConfig.MAP_FAILURES_MAX_PERCENT,
          MRJobConfig.MAP_SKIP_MAX_RECORDS,
          "mapreduce.task.local-fs.write-limit.bytes",
          "mapreduce.task.spill.files.count.limit",
          "mapreduce.job.local-fs.single-disk-limit.bytes");

  /** A task has one busy thread and a short life, which the serial collector serves best. */
  private static final String JVM_OPTIONS = "-XX:+UseSerialGC";

  /** These may choose a collector too, and a JVM that is given two does not start. */
  private static final List<String> OTHER_OPTIONS =
      List.of(
          JobConf.MAPRED_TASK_ENV,
          MRJobConfig.MAP_ENV,
          MRJobConfig.REDUCE_ENV,
          MRJobConfig.MAPRED_ADMIN_USER_ENV,
          MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
          MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);

  private Containers() {}

  /**
   * Lets several splits share a task if no phase could tell: each split still has its own run of
   * the mapper and its own part file, and no combiner sees other batches.
   */
  static boolean groupSplits(JobConf job, List<PhasePlan> plans) {
    boolean groups =
        job.getBoolean(GROUP_SPLITS, !SharedProperties.isLocal(job))
            && plans.get(0).kind() == PhasePlan.Kind.CONTAINED_AWK
            && !plans.get(0).readsEnvironment()
            && SharedProperties.badRecordAllowance(job) == 0
            && plans.stream().noneMatch(plan -> plan.phase() == Phase.COMBINE)
            && JobRules.whyHadoopReads(job) == null
            && !dependsOnTaskPerSplit(job)
            && (job.getNumReduceTasks() > 0
                || TextOutputFormat.class.getName().equals(job.get("mapred.output.format.class")));
    if (groups) {
      job.setInputFormat(GroupedTextInput.class);
      if (job.getNumReduceTasks() == 0) {
        job.setOutputFormat(GroupedTextOutput.class);
      }
    }
    return groups;
  }

  private static boolean dependsOnTaskPerSplit(JobConf job) {
    return !SPLIT_SETTINGS.stream().allMatch(setting -> SharedProperties.isDefault(job, setting))
        || TASK_LIMITS.stream().anyMatch(setting -> job.getLong(setting, 0) > 0)
        // These two choose tasks by their numbers.
        || job.getProfileEnabled()
        || job.getKeepTaskFilesPattern() != null
        // Such a class may ask for its task's file, or for the number of maps.
        || SharedProperties.namesUsersClass(job);
  }

  static void chooseJvmOptions(JobConf job, List<PhasePlan> plans) {
    if (!SharedProperties.isDefault(job, JobConf.MAPRED_TASK_JAVA_OPTS)
        || mayChooseCollector(job)) {
      return;
    }
    // Hadoop 2 has the heap's size in the default.
    String options = (job.get(JobConf.MAPRED_TASK_JAVA_OPTS, "") + " " + JVM_OPTIONS).trim();
    for (PhasePlan plan : plans) {
      if (plan.isAwk() && plan.phase() != Phase.COMBINE) {
        SharedProperties.replaceDefault(
            job,
            plan.phase() == Phase.MAP ? MRJobConfig.MAP_JAVA_OPTS : MRJobConfig.REDUCE_JAVA_OPTS,
            options);
      }
    }
  }

  private static boolean mayChooseCollector(JobConf job) {
    for (Map.Entry<String, String> setting : job) {
      // Each variable of an environment may also be a property of its own.
      if (OTHER_OPTIONS.stream().anyMatch(setting.getKey()::startsWith)
          && (setting.getKey() + setting.getValue()).matches("(?s).*(-XX:|@|JAVA_\\w*OPTIONS).*")) {
        return true;
      }
    }
    return false;
  }
}
