package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.run.ProcessEnvironment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** A script's ENVIRON: what Streaming would give a forked command. */
public final class TaskEnvironment {
  private static final Pattern PUNCTUATION = Pattern.compile("[^0-9A-Za-z]");

  private TaskEnvironment() {}

  /** The job's many properties take time to convert, so they are added only where asked for. */
  static Map<String, String> of(Configuration conf, Phase phase, boolean withProperties) {
    Map<String, String> environment = new HashMap<>(ProcessEnvironment.read());
    if (withProperties) {
      addProperties(conf, environment);
    }
    environment.putAll(commandVariables(conf));
    environment.put("TMPDIR", System.getProperty("java.io.tmpdir"));
    String own = conf.getRaw(phase.environmentSetting());
    if (own != null) {
      assign(ShellWords.split(own), environment);
    }
    return environment;
  }

  /** The values given with {@code -cmdenv}. */
  public static Map<String, String> commandVariables(Configuration conf) {
    Map<String, String> variables = new HashMap<>();
    assign(List.of(conf.get(SharedProperties.COMMAND_ENVIRONMENT, "").split(" ")), variables);
    for (String name : conf.getStringCollection(SharedProperties.SPACED_VARIABLES)) {
      variables.put(name, conf.getRaw(name));
    }
    return variables;
  }

  private static void addProperties(Configuration conf, Map<String, String> environment) {
    // Iterating over a job's properties would miss their old names.
    JobConf withOldNames = new JobConf(conf);
    withOldNames.setDeprecatedProperties();
    int limit = conf.getInt("stream.jobconf.truncate.limit", -1);
    for (Map.Entry<String, String> property : withOldNames) {
      String value = withOldNames.get(property.getKey(), "");
      environment.put(
          PUNCTUATION.matcher(property.getKey()).replaceAll("_"),
          limit >= 0 && value.length() > limit ? value.substring(0, limit) : value);
    }
  }

  private static void assign(List<String> assignments, Map<String, String> environment) {
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals >= 0) {
        environment.put(assignment.substring(0, equals), assignment.substring(equals + 1));
      }
    }
  }
}
