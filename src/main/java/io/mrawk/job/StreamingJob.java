package io.mrawk.job;

import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job's properties, and what follows from them. The driver and the tasks read them from Hadoop,
 * and the checker from a command line. {@link Phase} has what differs between phases.
 */
@FunctionalInterface
public interface StreamingJob {
  String REDUCERS = "mapreduce.job.reduces";
  String MAP_SEPARATOR = "stream.map.output.field.separator";
  String REDUCE_SEPARATOR = "stream.reduce.input.field.separator";
  String KEY_FIELD_SEPARATOR = "mapreduce.map.output.key.field.separator";
  String PARTITIONER = "mapred.partitioner.class";
  String PARTITION_OPTIONS = "mapreduce.partition.keypartitioner.options";
  String PARTITION_FIELDS = "num.key.fields.for.partition";
  String COMPARATOR = "mapreduce.job.output.key.comparator.class";
  String SORT_OPTIONS = "mapreduce.partition.keycomparator.options";
  String LIBRARY = "org.apache.hadoop.mapred.lib.";
  String WHOLE_LINES = "mrawk.whole.lines";

  /** The lists of what a job ships. Of two files with one name, the first keeps it. */
  List<String> SHIPPING_SETTINGS =
      List.of(
          "mapreduce.job.cache.archives", "tmparchives", "mapreduce.job.cache.files", "tmpfiles");

  /** Hadoop's own options, which must come before Streaming's. */
  List<String> GENERIC_OPTIONS =
      List.of("D", "files", "archives", "libjars", "conf", "fs", "jt", "tokenCacheFile");

  @Nullable String get(String name);

  default String text(String name, String otherwise) {
    return Objects.requireNonNullElse(get(name), otherwise);
  }

  /** Reads a number as Hadoop does, which allows hexadecimal but not octal. */
  default int number(String name, int otherwise) {
    String text = text(name, Integer.toString(otherwise)).trim();
    return text.matches("-?0[xX].*") ? Integer.decode(text) : Integer.parseInt(text);
  }

  default boolean hasReducers() {
    return number(REDUCERS, 1) != 0;
  }

  /** What stands between fields in the shuffle, where no setting of Hadoop's says otherwise. */
  default String keySeparator() {
    String written = get(KeySeparator.SETTING);
    return written == null || !hasReducers() ? "\t" : KeySeparator.decode(written);
  }

  /** Where Hadoop's key-field partitioner and comparator cut a key. */
  default String keyFieldSeparator() {
    return text(KEY_FIELD_SEPARATOR, keySeparator());
  }

  /**
   * Whether the mapper's key is the leading fields of its CSV row, and the value all of the row.
   */
  default boolean shufflesRows(CommandLine mapper) {
    return mapper.has(Option.CSV_OUTPUT)
        && hasReducers()
        && Phase.MAP.outputForm(this).equals("text")
        && Phase.REDUCE.inputForm(this).equals("text")
        && get(KeySeparator.SETTING) == null
        && get(MAP_SEPARATOR) == null
        && get(REDUCE_SEPARATOR) == null;
  }

  /** What parts the fields of a row under --csv-output, unless the script sets OFS. */
  static String rowDelimiter(CommandLine arguments) {
    return arguments.variables().getOrDefault("OFS", ",");
  }
}
