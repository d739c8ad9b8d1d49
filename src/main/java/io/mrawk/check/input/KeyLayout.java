package io.mrawk.check.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.job.Phase;
import io.mrawk.job.StreamingJob;
import io.mrawk.run.CommandLine;
import org.jspecify.annotations.Nullable;

/**
 * How a line that a mapper or combiner prints becomes a key.
 *
 * @param combinerInput what a combiner reads after a key, and may also end a key with
 * @param ofRows whether the lines are CSV rows
 */
public record KeyLayout(String separator, String combinerInput, int fields, boolean ofRows) {
  public static final KeyLayout DEFAULT = of(name -> null, null);

  /** The mapper is null unless it is awk. */
  static KeyLayout of(StreamingJob job, @Nullable CommandLine mapper) {
    int fields = Phase.MAP.keyFields(job);
    if (mapper != null && job.shufflesRows(mapper)) {
      String delimiter = StreamingJob.rowDelimiter(mapper);
      delimiter = delimiter.isEmpty() ? "," : delimiter;
      return new KeyLayout(delimiter, delimiter, fields, true);
    }
    return new KeyLayout(
        orTab(Phase.MAP.outputSeparator(job)),
        orTab(Phase.COMBINE.inputSeparator(job)),
        fields,
        false);
  }

  private static String orTab(byte[] separator) {
    return separator.length == 0 ? "\t" : new String(separator, UTF_8);
  }
}
