package io.mrawk.hadoop.task.context;

import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The job properties that all phases share, and which of them someone has chosen. */
public final class SharedProperties {

  private static final List<String> CLASS_SETTINGS =
      List.of(
          "mapred.mapper.class",
          "mapred.combiner.class",
          "mapred.reducer.class",
          "mapred.partitioner.class",
          "mapred.input.format.class",
          "mapred.output.format.class",
          "mapreduce.output.lazyoutputformat.outputformat",
          "stream.recordreader.class",
          MRJobConfig.KEY_COMPARATOR,
          MRJobConfig.GROUP_COMPARATOR_CLASS);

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

  /** Adds {@code NAME=value} words that the job's own {@code -cmdenv} overrides. */
  public static void addCommandVariables(Configuration conf, String words) {
    String given = conf.getRaw(COMMAND_ENVIRONMENT);
    conf.set(COMMAND_ENVIRONMENT, given == null ? words : words + " " + given);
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

  /** Whether a job of the {@code mapred} API has a class that is neither Hadoop's nor ours. */
  public static boolean namesUsersClass(Configuration conf) {
    return CLASS_SETTINGS.stream()
        .map(conf::getTrimmed)
        .filter(Objects::nonNull)
        .anyMatch(name -> !name.startsWith("org.apache.hadoop.") && !name.startsWith("io.mrawk."));
  }

  /** Whether the property is unset or has the value that comes with Hadoop. */
  public static boolean isDefault(Configuration conf, String name) {
    // A property that has travelled in a job's file keeps its first source, followed by that file.
    String[] sources = conf.getPropertySources(name);
    return conf.getRaw(name) == null || (sources != null && sources[0].endsWith("-default.xml"));
  }

  /** Sets a property, unless someone has chosen its value. */
  public static void replaceDefault(Configuration conf, String name, String value) {
    if (isDefault(conf, name)) {
      conf.set(name, value);
    }
  }
}
