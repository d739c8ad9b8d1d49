package io.mrawk.hadoop.shuffle.key;

import io.mrawk.job.KeySeparator;
import io.mrawk.job.StreamingJob;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * The options of Hadoop's key-field comparator or partitioner. The factories return null for what
 * is left to Hadoop's classes: a malformed {@code -k}, or a separator that is not a single byte.
 */
public record KeyFields(List<KeyField> fields, int separator) {
  private static final String LEADING_FIELDS = "num.key.fields.for.partition";
  private static final KeyField WHOLE_KEY = new KeyField(1, 1, 0, 0, false, false);
  private static final Pattern POSITIONS =
      Pattern.compile(
          "([1-9]\\d{0,5})(?:\\.([1-9]\\d{0,5}))?[nr]*(?:,(\\d{1,6})(?:\\.(\\d{1,6}))?[nr]*)?");

  public static @Nullable KeyFields ofComparator(Configuration conf) {
    return of(conf, parse(conf.get(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "")));
  }

  public static @Nullable KeyFields ofPartitioner(Configuration conf) {
    if (conf.get(LEADING_FIELDS) == null) {
      return of(conf, parse(conf.get(KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, "")));
    }
    int count = conf.getInt(LEADING_FIELDS, 0);
    return of(conf, count < 1 ? List.of() : List.of(new KeyField(1, 1, count, 0, false, false)));
  }

  /** The job's settings with the separator spelt out, for Hadoop's classes and never for XML. */
  public static Configuration forHadoop(Configuration conf) {
    if (conf.get(KeySeparator.SETTING) == null) {
      return conf;
    }
    StreamingJob job = conf::get;
    Configuration copy = new Configuration(conf);
    copy.set(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, job.keyFieldSeparator());
    return copy;
  }

  private static @Nullable KeyFields of(Configuration conf, @Nullable List<KeyField> fields) {
    StreamingJob job = conf::get;
    byte[] separator = job.keyFieldSeparator().getBytes(StandardCharsets.UTF_8);
    return fields == null || separator.length != 1 ? null : new KeyFields(fields, separator[0]);
  }

  /** Hadoop ignores the words that it does not know, {@code -rn} among them. */
  private static @Nullable List<KeyField> parse(String options) {
    List<KeyField> fields = new ArrayList<>();
    boolean numeric = false;
    boolean reverse = false;
    for (StringTokenizer words = new StringTokenizer(options); words.hasMoreTokens(); ) {
      String word = words.nextToken();
      numeric |= word.equals("-n") || word.equals("-nr");
      reverse |= word.equals("-r") || word.equals("-nr");
      if (word.startsWith("-k")) {
        boolean detached = word.equals("-k") && words.hasMoreTokens();
        KeyField field = parseField(detached ? words.nextToken() : word.substring(2));
        if (field == null) {
          return null;
        }
        fields.add(field);
      }
    }
    if (fields.isEmpty() && !options.isEmpty()) {
      fields.add(WHOLE_KEY);
    }
    for (int i = 0; i < fields.size(); i++) {
      fields.set(i, fields.get(i).withDefaultOrder(numeric, reverse));
    }
    return fields;
  }

  private static @Nullable KeyField parseField(String text) {
    Matcher positions = POSITIONS.matcher(text);
    if (!positions.matches()) {
      return null;
    }
    return new KeyField(
        number(positions.group(1), 1),
        number(positions.group(2), 1),
        number(positions.group(3), 0),
        number(positions.group(4), 0),
        text.contains("n"),
        text.contains("r"));
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
