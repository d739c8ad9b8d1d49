package io.mrawk.hadoop.compat;

import org.apache.hadoop.conf.Configuration;

/** Tells the settings that a user or a site has chosen from Hadoop's defaults. */
public final class JobProperties {
  private JobProperties() {}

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
