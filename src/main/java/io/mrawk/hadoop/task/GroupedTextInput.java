package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * TextInputFormat's splits, several to a task. Starting a container takes longer than most scripts
 * take over a block.
 */
public final class GroupedTextInput extends TextInputFormat {
  /** A task takes about as long over this much as stock Streaming's does over one block. */
  private static final long GROUP_BYTES = 384L << 20;

  /** What opening a file costs, in bytes that could be read meanwhile. */
  private static final long OPENING_BYTES = 4L << 20;

  private static final int USUAL_COMPRESSION = 4;

  // In a job this small, records with equal keys reach a reducer in stock's order.
  private static final long SMALL_JOB_BYTES = 16L << 20;
  private static final int SMALL_JOB_SPLITS = 16;

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    List<FileSplit> splits = new ArrayList<>();
    for (InputSplit split : super.getSplits(job, wanted)) {
      splits.add((FileSplit) split);
    }
    showReducersOneMapPerSplit(job, splits.size());
    // Hadoop numbers its tasks in this order.
    splits.sort(Comparator.comparingLong(FileSplit::getLength).reversed());
    boolean keepsTies =
        job.getNumReduceTasks() > 0
            && splits.size() <= SMALL_JOB_SPLITS
            && splits.stream().mapToLong(FileSplit::getLength).sum() < SMALL_JOB_BYTES;
    return group(splits, new CompressionCodecFactory(job), keepsTies ? 0 : GROUP_BYTES)
        .toArray(new InputSplit[0]);
  }

  /**
   * A reducer may divide by the number of maps, to average what each run of the mapper printed.
   * Hadoop needs the true number in the property, so only the reducer's environment is changed.
   */
  private static void showReducersOneMapPerSplit(JobConf job, int splits) {
    String given = job.getRaw(SharedProperties.COMMAND_ENVIRONMENT);
    job.set(
        SharedProperties.COMMAND_ENVIRONMENT,
        "mapreduce_job_maps="
            + splits
            + " mapred_map_tasks="
            + splits
            + (given == null ? "" : " " + given));
  }

  private static List<SplitGroup> group(
      List<FileSplit> splits, CompressionCodecFactory codecs, long limit) throws IOException {
    Map<SplitGroup, Long> weights = new LinkedHashMap<>();
    Map<String, SplitGroup> newestByHost = new HashMap<>();
    for (int number = 0; number < splits.size(); number++) {
      FileSplit split = splits.get(number);
      long weight = weight(split, codecs.getCodec(split.getPath()));
      List<String> hosts =
          split.getLocations().length == 0 ? List.of("") : List.of(split.getLocations());
      SplitGroup group = new SplitGroup();
      for (String host : hosts) {
        SplitGroup open = newestByHost.get(host);
        boolean isThere =
            open != null && (host.isEmpty() || List.of(open.getLocations()).contains(host));
        if (open != null && isThere && weights.getOrDefault(open, 0L) + weight <= limit) {
          group = open;
        }
      }
      if (group.members().isEmpty()) {
        for (String host : hosts) {
          newestByHost.put(host, group);
        }
      }
      group.add(new SplitGroup.Member(split, number));
      weights.merge(group, weight, Long::sum);
    }
    return new ArrayList<>(weights.keySet());
  }

  /** A split of bzip2 stays alone: it is slow to unpack. */
  private static long weight(FileSplit split, @Nullable CompressionCodec codec) {
    if (codec instanceof SplittableCompressionCodec) {
      return GROUP_BYTES;
    }
    return OPENING_BYTES + split.getLength() * (codec == null ? 1 : USUAL_COMPRESSION);
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit group, JobConf job, Reporter reporter) throws IOException {
    FileSplit first = ((SplitGroup) group).members().get(0).split();
    // The reader may start to unpack the file, and a codec takes the name for its errors from here.
    job.set(MRJobConfig.MAP_INPUT_FILE, first.getPath().toString());
    return super.getRecordReader(first, job, reporter);
  }
}
