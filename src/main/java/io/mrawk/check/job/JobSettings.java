package io.mrawk.check.job;

import static io.mrawk.job.StreamingJob.COMPARATOR;
import static io.mrawk.job.StreamingJob.LIBRARY;
import static io.mrawk.job.StreamingJob.PARTITION_FIELDS;

import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.JobCommandLine.JobOption;
import io.mrawk.check.input.KeyLayout;
import io.mrawk.check.input.PropertyNames;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.job.StreamingJob;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules about a job's properties. */
public final class JobSettings {
  private static final String MISSPELT = "AWK3001";
  private static final String ESCAPED_SEPARATOR = "AWK3002";
  private static final String IGNORED = "AWK3003";
  private static final String BEYOND_KEY = "AWK3004";

  private static final String SKIPPING = "AWK3018";

  private static final Pattern SKIP_PROPERTY =
      Pattern.compile("mapred\\.skip\\..*|mapreduce\\.(map|reduce|task|job)\\.skip(\\..*|records)");

  private static final Pattern HADOOP_SEPARATOR =
      Pattern.compile(
          "(stream|map|mapred|mapreduce|textinputformat|key)\\.(.*\\.)?(separator.*|delimiter)");

  /** An escape as a shell passes it on, or the bare "t" that is left of an unquoted one. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([tnr]|[0-7]+|[xu]\\p{XDigit}+)|^t$");

  private static final Pattern KEY_SPEC =
      Pattern.compile("-k\\s*(\\d{1,9})[.\\dnr]*(?:,(\\d{1,9}))?");

  private final JobCommandLine job;
  private final KeyLayout keys;
  private final List<Problem> problems = new ArrayList<>();

  private JobSettings(JobCommandLine job) {
    this.keys = job.keys();
    this.job = job;
  }

  public static List<Problem> check(JobCommandLine job, boolean hasAwkTask) {
    JobSettings settings = new JobSettings(job);
    RuleFaults faults = new RuleFaults(job.line, settings.problems::add);
    faults.run("the rule on spelling", () -> job.properties.forEach(settings::spelling));
    faults.run("the rule on separators", () -> job.properties.forEach(settings::separator));
    // A forked command can still use Hadoop's skipping.
    if (hasAwkTask) {
      faults.run("the rule on skipping", settings::skipping);
    }
    // A -conf file may set the classes and the key.
    if (job.hasReducers() && job.option("conf").isEmpty()) {
      faults.run("the rules on partitions", settings::partitioner);
      faults.run("the rules on sorting", settings::comparator);
    }
    return settings.problems;
  }

  private void spelling(JobOption property) {
    String message = "Hadoop has no property '" + property.name() + "', and ignores it";
    PropertyNames.meant(property.name().strip())
        .ifPresent(meant -> warn(property, MISSPELT, message, "did you mean '" + meant + "'?"));
  }

  private void skipping() {
    for (JobOption each : job.properties) {
      if (SKIP_PROPERTY.matcher(each.name()).matches() && !each.value().matches("0|false")) {
        String message = "'" + each.name() + "' does not make an awk task skip bad records";
        warn(each, SKIPPING, message, "allow N bad records with -D mrawk.bad.records.max=N");
      }
    }
  }

  private void separator(JobOption property) {
    String value = property.value();
    Matcher escape = ESCAPE.matcher(value);
    if (HADOOP_SEPARATOR.matcher(property.name()).matches() && escape.find()) {
      String help =
          escape.group().matches("t|\\\\([tnr]|0?1[125]|x0?[9aAdD])")
              ? "have the shell make the character, as in $'%s'; a tab is the default"
              : "remove it, and use -D mrawk.key.separator='%s' for keys, or FS and OFS with -whole-lines for rows";
      String message = "Hadoop replaces no escapes, so this separator is the text '" + value + "'";
      String written = value.equals("t") ? "\\t" : escape.group();
      warn(property, ESCAPED_SEPARATOR, message, help.formatted(written));
    }
  }

  private void partitioner() {
    Optional<JobOption> fields = job.property(PARTITION_FIELDS);
    Optional<JobOption> options = job.property(StreamingJob.PARTITION_OPTIONS);
    Optional<JobOption> partitioner =
        job.option("partitioner").or(() -> job.property(StreamingJob.PARTITIONER));
    String older = "Streaming uses the older API";
    job.property("mapreduce.job.partitioner.class")
        .ifPresent(each -> ignored(each, older, "name the class with -partitioner"));
    if (ignoresFields(partitioner)) {
      String help = "use -partitioner " + LIBRARY + "KeyFieldBasedPartitioner";
      Stream.concat(fields.stream(), options.stream())
          .forEach(each -> ignored(each, "no partitioner that reads it is set", help));
      return;
    }
    if (fields.isPresent() && options.isPresent()) {
      ignored(options.get(), PARTITION_FIELDS + " overrides it", "remove one of the two");
    }
    fields.ifPresentOrElse(
        each -> withinKey(each, job.number(PARTITION_FIELDS, 0), "partitions"),
        () -> options.ifPresent(each -> withinKey(each, lastField(each), "partitions")));
  }

  private void comparator() {
    Optional<JobOption> options = job.property(StreamingJob.SORT_OPTIONS);
    if (options.isEmpty()) {
      return;
    }
    if (ignoresFields(job.property(COMPARATOR))) {
      String help = "add -D " + COMPARATOR + "=" + LIBRARY + "KeyFieldBasedComparator";
      ignored(options.get(), "no comparator that reads it is set", help);
    } else {
      withinKey(options.get(), lastField(options.get()), "sorts");
    }
  }

  /** A class of the user's own may read the options, as Hadoop's KeyFieldBased ones do. */
  private static boolean ignoresFields(Optional<JobOption> type) {
    return type.map(JobOption::value)
        .map(name -> name.startsWith("org.apache.hadoop.") && !name.contains("KeyFieldBased"))
        .orElse(true);
  }

  private static int lastField(JobOption options) {
    return KEY_SPEC
        .matcher(options.value())
        .results()
        .flatMap(spec -> Stream.of(spec.group(1), spec.group(2)))
        .filter(Objects::nonNull)
        .mapToInt(Integer::parseInt)
        .max()
        .orElse(0);
  }

  /** A key can be counted only if it is cut up at the separator that ended it. */
  private void withinKey(JobOption property, int field, String verb) {
    if (!job.shufflesText()) {
      return;
    }
    String cutAt = job.keyFieldSeparator().isEmpty() ? "\t" : job.keyFieldSeparator();
    // The key of a row is joined with the separator that it is cut at.
    if (!keys.ofRows() && !keys.separator().equals(cutAt)) {
      if (job.get(StreamingJob.KEY_FIELD_SEPARATOR) == null && keys.fields() > 1 && field > 0) {
        String message = "the job %s on fields between tabs, but its key's fields are between %s";
        String help = "set " + StreamingJob.KEY_FIELD_SEPARATOR + " to that separator too";
        warn(property, BEYOND_KEY, message.formatted(verb, Excerpt.quote(keys.separator())), help);
      }
    } else if (field > keys.fields()) {
      String message = "the job %s on field %d, but its key ends at field %d";
      String help = "add -D stream.num.map.output.key.fields=" + field;
      warn(property, BEYOND_KEY, message.formatted(verb, field, keys.fields()), help);
    }
  }

  private void ignored(JobOption property, String reason, String help) {
    warn(property, IGNORED, "'" + property.name() + "' has no effect, as " + reason, help);
  }

  private void warn(JobOption property, String code, String message, String help) {
    problems.add(Problem.warning(property.span(), code, message, help));
  }
}
