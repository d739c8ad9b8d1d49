package io.mrawk.job;

import static io.mrawk.job.StreamingJob.PARTITIONER;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options that mrawk adds to a Streaming command line, and the settings that they stand for. A
 * mistake is an {@link IllegalArgumentException} with a message for the job's author.
 */
public final class Shorthands {
  public static final String PARTITION_BY = "partition-by";
  public static final String SORT_BY = "sort-by";
  public static final String WHOLE_LINES = "whole-lines";
  public static final List<String> NAMES = List.of(PARTITION_BY, SORT_BY, WHOLE_LINES);

  private static final String KEY_FIELDS = "stream.num.map.output.key.fields";
  private static final Pattern FIELD = Pattern.compile("([1-9]\\d{0,3})(n|r|nr|rn|)");

  /** Each shorthand's name and its value, which is empty for one that takes none. */
  private final Map<String, String> given = new LinkedHashMap<>();

  private final List<String> otherWords = new ArrayList<>();

  /** Takes the shorthands out of a command line, where they may stand anywhere. */
  public Shorthands(List<String> words) {
    int at = 0;
    while (at < words.size()) {
      String word = words.get(at++);
      String name = word.startsWith("-") ? word.replaceFirst("^--?", "") : "";
      if (name.startsWith(PARTITION_BY + "=") || name.startsWith(SORT_BY + "=")) {
        throw fault("write a space in place of the '=': -%s", name.replaceFirst("=", " "));
      } else if (!NAMES.contains(name)) {

        otherWords.add(word);
        continue;
      }
      boolean takesFields = !name.equals(WHOLE_LINES);
      if (takesFields && at == words.size()) {
        throw fault("-%s needs field numbers, as in -%1$s 1,2", name);
      }
      if (given.put(name, takesFields ? words.get(at++) : "") != null) {
        throw fault("-%s is given twice", name);
      }
    }
  }

  /** The command line without the shorthands. */
  public List<String> otherWords() {
    return otherWords;
  }

  /** The properties to add to a job that has these so far. */
  public Map<String, String> expand(StreamingJob job) {
    KeySeparator.decode(job.text(KeySeparator.SETTING, "\t"));
    Map<String, String> settings = new LinkedHashMap<>();
    if (given.containsKey(PARTITION_BY) || given.containsKey(SORT_BY)) {
      addKey(job, settings);
    }
    if (given.containsKey(WHOLE_LINES)) {
      addWholeLines(job, settings);
    }
    return settings;
  }

  /** Says what the shorthands became, as Streaming's options, quoted for a shell. */
  public String describe(Map<String, String> settings) {
    List<String> shorthands = new ArrayList<>();
    given.forEach((name, value) -> shorthands.add(("-" + name + " " + value).trim()));
    List<String> words = new ArrayList<>();
    Map<String, String> properties = new LinkedHashMap<>(settings);
    String partitioner = properties.remove(PARTITIONER);
    properties.forEach((name, value) -> words.addAll(List.of("-D", name + "=" + value)));
    // It is one of Streaming's own options, which must follow every -D.
    if (partitioner != null) {
      words.addAll(List.of("-partitioner", partitioner));
    }
    return String.join(" ", shorthands) + " became " + ShellWords.join(words);
  }

  private void addKey(StreamingJob job, Map<String, String> settings) {
    String cause = given.containsKey(SORT_BY) ? SORT_BY : PARTITION_BY;
    if (!hasReducers(job)) {
      throw fault("-%s needs reducers, and this job has none", cause);
    }
    String io = option("io");
    String form = io != null ? io : Phase.MAP.outputForm(job);
    if (!form.matches("(?i)(keyonly)?text")) {
      throw fault("-%s needs keys of text fields, and the mapper's output is %s", cause, form);
    }
    Map<Integer, String> partitionFields = fields(PARTITION_BY);
    Map<Integer, String> sortFields = fields(SORT_BY);
    TreeMap<Integer, String> all = new TreeMap<>(partitionFields);
    all.putAll(sortFields);
    addKeyLength(job, all.lastKey(), settings);
    addSeparator(job, cause, settings);
    if (!partitionFields.isEmpty()) {
      refuseOption(PARTITION_BY, "partitioner");
      refuseSettings(
          PARTITION_BY,
          job,
          StreamingJob.PARTITION_OPTIONS,
          PARTITIONER,
          StreamingJob.PARTITION_FIELDS);
      settings.put(StreamingJob.PARTITION_OPTIONS, keyOptions(partitionFields));
      settings.put(PARTITIONER, StreamingJob.LIBRARY + "KeyFieldBasedPartitioner");
    }
    if (!sortFields.isEmpty()) {
      refuseSettings(SORT_BY, job, StreamingJob.SORT_OPTIONS, StreamingJob.COMPARATOR);
      settings.put(StreamingJob.COMPARATOR, "io.mrawk.hadoop.shuffle.SortByComparator");
      settings.put(StreamingJob.SORT_OPTIONS, keyOptions(sortFields));
    }
  }

  /** Each field's number and its letters, in the order written. */
  private Map<Integer, String> fields(String shorthand) {
    Map<Integer, String> fields = new LinkedHashMap<>();
    String list = given.get(shorthand);
    if (list == null) {
      return fields;
    }
    boolean sorts = shorthand.equals(SORT_BY);
    for (String each : list.split(",", -1)) {
      Matcher field = FIELD.matcher(each);
      if (!field.matches() || (!sorts && !field.group(2).isEmpty())) {
        throw fault(
            "-%s takes field numbers from 1, %s, not '%s'",
            shorthand,
            sorts ? "each with n for a number or r for reverse, as in 1,2nr" : "as in 1 or 1,3",
            list);
      }
      if (fields.put(Integer.valueOf(field.group(1)), field.group(2).replace("rn", "nr")) != null) {
        throw fault("-%s %s names field %s twice", shorthand, list, field.group(1));
      }
    }
    return fields;
  }

  private static String keyOptions(Map<Integer, String> fields) {
    List<String> options = new ArrayList<>();
    fields.forEach((number, letters) -> options.add("-k" + number + "," + number + letters));
    return String.join(" ", options);
  }

  /** A longer key is the author's choice, and does no harm. */
  private static void addKeyLength(StreamingJob job, int lastField, Map<String, String> settings) {
    if (job.get(KEY_FIELDS) == null) {
      settings.put(KEY_FIELDS, Integer.toString(lastField));
    } else if (Phase.MAP.keyFields(job) < lastField) {
      throw fault(
          "the key must reach field %s, but %s is %s: remove that setting",
          lastField, KEY_FIELDS, Phase.MAP.keyFields(job));
    }
  }

  /** Hadoop's classes must cut the key at the separator that the mapper put in it. */
  private static void addSeparator(StreamingJob job, String cause, Map<String, String> settings) {
    byte[] bytes = job.text(StreamingJob.MAP_SEPARATOR, job.keySeparator()).getBytes(UTF_8);
    String separator = new String(bytes, UTF_8);
    if (bytes.length != 1) {
      throw fault(
          "-%s needs a separator of one byte, as Hadoop miscounts the fields between others, and %s is '%s'",
          cause, StreamingJob.MAP_SEPARATOR, separator);
    }
    if (separator.equals(job.keyFieldSeparator())) {
      return;
    }
    refuseSettings(cause, job, StreamingJob.KEY_FIELD_SEPARATOR);
    settings.put(StreamingJob.KEY_FIELD_SEPARATOR, separator);
  }

  private void addWholeLines(StreamingJob job, Map<String, String> settings) {
    boolean reduces = hasReducers(job);
    String reducer = option("reducer");
    if (reduces && (reducer == null || reducer.isEmpty())) {
      throw fault(
          "-%s needs a command to print the lines: add -reducer 'awk 1', or -reducer NONE if they need no sorting",
          WHOLE_LINES);
    }
    String setting = reduces ? "stream.reduce.output" : "stream.map.output";
    refuseOption(WHOLE_LINES, "io");
    refuseSettings(WHOLE_LINES, job, setting);
    settings.put(setting, "keyonlytext");
    settings.put(StreamingJob.WHOLE_LINES, "true");
  }

  /** Streaming's options override the property. */
  private boolean hasReducers(StreamingJob job) {
    String count = option("numReduceTasks");
    return !"NONE".equals(option("reducer"))
        && (count == null ? job.hasReducers() : !count.matches("\\+?0+"));
  }

  private @Nullable String option(String name) {
    int at = Math.max(otherWords.indexOf("-" + name), otherWords.indexOf("--" + name));
    return at < 0 || at + 1 == otherWords.size() ? null : otherWords.get(at + 1);
  }

  private void refuseOption(String shorthand, String name) {
    if (option(name) != null) {
      throw conflict(shorthand, "-" + name);
    }
  }

  private static void refuseSettings(String shorthand, StreamingJob job, String... names) {
    for (String name : names) {
      if (job.get(name) != null) {
        throw conflict(shorthand, name);
      }
    }
  }

  private static IllegalArgumentException conflict(String shorthand, String other) {
    return fault("-%s conflicts with %s, which the job also sets: remove one", shorthand, other);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static IllegalArgumentException fault(String format, Object... values) {
    return new IllegalArgumentException(format.formatted(values));
  }
}
