package io.mrawk.hadoop.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.shuffle.key.KeyField;
import io.mrawk.hadoop.shuffle.key.KeyFields;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.job.VisibleText;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedPartitioner;
import org.apache.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Counts a reducer's records, and keeps the key of every so many. Records come sorted, so evenly
 * spaced keys give each heavy key's share closely, and the other records cost an increment.
 */
public final class PartitionSample {
  /** Where a large partition leaves a file named {@code PARTITION-RECORDS-ATTEMPT}. */
  public static final String DIRECTORY = "mrawk.skew.dir";

  /** A smaller partition takes too little time for its size to matter. */
  private static final long LARGE_PARTITION = 100_000;

  private static final int MOST_SAMPLES = 2048;
  private static final int LONGEST_KEY = 100;
  private static final int KEYS_LISTED = 3;
  private static final int LEAST_PERCENT = 5;

  private final JobConf job;
  private final @Nullable KeyFields partitionFields;
  private final List<String> keys = new ArrayList<>();
  private long records;
  private long spacing = 64;
  private long nextSample;

  PartitionSample(JobConf job) {
    this.job = job;
    boolean takesKeys = job.get(DIRECTORY) != null && job.getMapOutputKeyClass() == Text.class;
    nextSample = takesKeys ? spacing : Long.MAX_VALUE;
    partitionFields =
        takesKeys && KeyFieldBasedPartitioner.class.isAssignableFrom(job.getPartitionerClass())
            ? KeyFields.ofPartitioner(job)
            : null;
  }

  /** Counts a record, and says whether to {@link #add} its key. */
  boolean count() {
    return ++records == nextSample;
  }

  /** Takes a serialised text key. */
  void add(byte[] key, int at, int end) {
    keys.add(show(partitionedPart(key, VarInt.skip(key, at), end)));
    if (keys.size() == MOST_SAMPLES) {
      // Each removal moves the rest down, so this takes out every other key.
      for (int i = 0; i < MOST_SAMPLES / 2; i++) {
        keys.remove(i);
      }
      spacing *= 2;
    }
    nextSample += spacing;
  }

  /** In a secondary sort the whole keys may all differ, while the fields that count are equal. */
  private byte[] partitionedPart(byte[] key, int from, int to) {
    if (partitionFields == null || partitionFields.fields().isEmpty()) {
      return Arrays.copyOfRange(key, from, Math.min(to, from + LONGEST_KEY + 1));
    }
    byte separator = (byte) partitionFields.separator();
    ByteBuilder part = new ByteBuilder();
    for (KeyField field : partitionFields.fields()) {
      int start = field.start(key, from, to, separator);
      if (start != KeyField.ABSENT) {
        part.append(key, start, Math.max(start, field.end(key, from, to, separator)));
      }
      part.append(separator);
    }
    return Arrays.copyOf(part.array(), part.length() - 1);
  }

  /** Long keys that start alike count as one, and the dots say so. */
  private static String show(byte[] key) {
    return key.length > LONGEST_KEY
        ? "'" + VisibleText.of(Arrays.copyOf(key, LONGEST_KEY)) + "'..."
        : "'" + VisibleText.of(key) + "'";
  }

  /** Leaves a line for each heavy key where the driver will look, if the partition is large. */
  void save(TaskAttemptID attempt) {
    String directory = job.get(DIRECTORY);
    if (directory == null || records < LARGE_PARTITION) {
      return;
    }
    Path file =
        new Path(directory, attempt.getTaskID().getId() + "-" + records + "-" + attempt.getId());
    try (OutputStream out = file.getFileSystem(job).create(file)) {
      out.write(String.join("\n", heaviestKeys()).getBytes(UTF_8));
    } catch (IOException e) {
      // The task's work is done, and is worth more than the report.
      Logger.getLogger(PartitionSample.class).warn("Cannot write " + file, e);
    }
  }

  private List<String> heaviestKeys() {
    Map<String, Integer> counts = new TreeMap<>();
    keys.forEach(key -> counts.merge(key, 1, Integer::sum));
    return counts.entrySet().stream()
        .filter(key -> 100 * key.getValue() >= LEAST_PERCENT * keys.size())
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(KEYS_LISTED)
        .map(
            key ->
                "about %d%% have the key %s"
                    .formatted(Math.round(100.0 * key.getValue() / keys.size()), key.getKey()))
        .toList();
  }
}
