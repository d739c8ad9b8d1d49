package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.shuffle.KeyFieldComparator;
import io.mrawk.hadoop.shuffle.KeyFieldPartitioner;
import io.mrawk.job.KeySeparator;
import io.mrawk.job.StreamingJob;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Brings {@code mrawk.key.separator} to the parts of a job that read only Hadoop's settings. */
final class KeySeparatorSetup {
  private KeySeparatorSetup() {}

  static void apply(JobConf job, List<PhasePlan> plans) {
    StreamingJob settings = job::get;
    if (job.get(KeySeparator.SETTING) == null || !settings.hasReducers()) {
      return;
    }
    String separator = settings.keySeparator();
    if (KeySeparator.fitsXml(separator)) {
      job.setIfUnset(StreamingJob.MAP_SEPARATOR, separator);
      job.setIfUnset(StreamingJob.REDUCE_SEPARATOR, separator);
      job.setIfUnset(StreamingJob.KEY_FIELD_SEPARATOR, separator);
      return;
    }
    for (PhasePlan plan : plans) {
      if (plan.kind() == PhasePlan.Kind.FORK) {
        throw new JobRefusal(
            "%s is a control character, which Streaming cannot use for a command, and the %s %s: write that phase in awk, or part the key's fields with tabs"
                .formatted(KeySeparator.SETTING, plan.phase().role(), plan.why()));
      }
    }
    replace(job, "mapred.partitioner.class", "Partitioner", KeyFieldPartitioner.class);
    replace(job, MRJobConfig.KEY_COMPARATOR, "Comparator", KeyFieldComparator.class);
  }

  private static void replace(JobConf job, String setting, String kind, Class<?> ours) {
    if (job.getTrimmed(setting, "").matches("org\\.apache\\.hadoop\\..*\\.KeyFieldBased" + kind)) {
      job.set(setting, ours.getName());
    }
  }
}
