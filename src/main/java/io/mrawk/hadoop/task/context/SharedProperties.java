package io.mrawk.hadoop.task.context;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The job properties that all phases share. */
public final class SharedProperties {
  /** Where tasks leave their profiles, if the job has one: a URI, or a folder of its output. */
  public static final String PROFILE_DIRECTORY = "mrawk.profile.dir";

  public static final String FAST = "mrawk.fast";
  public static final String SANDBOX = "mrawk.sandbox";

  public static final String MAX_BAD_RECORDS = "mrawk.bad.records.max";

  /** Set by the driver in a local run: its private copies of the shipped files. */
  public static final String SHIPPED_DIRECTORY = "mrawk.local.shipped.dir";

  /** Set by the driver in a local run: the tasks' working directory. */
  public static final String WORK_DIRECTORY = "mrawk.local.work.dir";

  /** Streaming's {@code -cmdenv} assignments, separated by spaces. */
  public static final String COMMAND_ENVIRONMENT = "stream.addenvironment";

  /** The names of properties that stand for {@code -cmdenv} values with a space. */
  public static final String SPACED_VARIABLES = "mrawk.cmdenv.names";

  /** Set by the driver under {@code -sample}: the number of records, and each map's share. */
  public static final String SAMPLE = "mrawk.sample.records";

  public static final String SAMPLE_SHARES = "mrawk.sample.shares";

  private SharedProperties() {}

  public static boolean isSample(Configuration conf) {
    return conf.get(SAMPLE) != null;
  }

  /** How many records the running map may read. */
  public static long mostRecords(Configuration conf) {
    return isSample(conf)
        ? conf.getInts(SAMPLE_SHARES)[conf.getInt(MRJobConfig.TASK_PARTITION, 0)]
        : Long.MAX_VALUE;
  }

  public static boolean isFast(Configuration conf) {
    return conf.getBoolean(FAST, true);
  }

  public static boolean isSandboxed(Configuration conf) {
    // getBoolean would read a misspelt value as the default, and leave the sandbox open.
    return !conf.getTrimmed(SANDBOX, "false").equalsIgnoreCase("false");
  }

  public static long badRecordAllowance(Configuration conf) {
    return conf.getLong(MAX_BAD_RECORDS, 0);
  }

  public static boolean isLocal(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
  }
}
