package io.mrawk.hadoop.compat;

import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Tells the settings that a user or a site has chosen from Hadoop's defaults. */
public final class JobProperties {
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

  private JobProperties() {}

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
