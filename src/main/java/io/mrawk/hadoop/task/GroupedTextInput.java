package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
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
import org.apache.hadoop.mapred.SplitLocationInfo;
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
    Stream.of(super.getSplits(job, wanted)).forEach(split -> splits.add((FileSplit) split));
    // A reducer may divide by the number of maps, to average what each run of the mapper printed.
    // Hadoop needs the true number in the property, so only the reducer's environment is changed.
    SharedProperties.addCommandVariables(
        job, "mapreduce_job_maps=" + splits.size() + " mapred_map_tasks=" + splits.size());
    // Hadoop numbers its tasks in this order.
    splits.sort(Comparator.comparingLong(FileSplit::getLength).reversed());
    boolean keepsTies =
        job.getNumReduceTasks() > 0
            && splits.size() <= SMALL_JOB_SPLITS
            && splits.stream().mapToLong(FileSplit::getLength).sum() < SMALL_JOB_BYTES;
    return group(splits, new CompressionCodecFactory(job), keepsTies ? 0 : GROUP_BYTES)
        .toArray(new InputSplit[0]);
  }

  private static List<SplitGroup> group(
      List<FileSplit> splits, CompressionCodecFactory codecs, long limit) throws IOException {
    List<SplitGroup> groups = new ArrayList<>();
    Map<String, SplitGroup> newestByHost = new HashMap<>();
    for (int number = 0; number < splits.size(); number++) {
      FileSplit split = splits.get(number);
      long weight = weight(split, codecs.getCodec(split.getPath()));
      List<String> holders = List.of(split.getLocations());
      List<String> hosts = holders.isEmpty() ? List.of("") : holders;
      SplitGroup group = new SplitGroup();
      for (String host : hosts) {
        SplitGroup open = newestByHost.get(host);
        if (open != null
            && (host.isEmpty() || open.hosts.contains(host))
            && open.weight + weight <= limit) {
          group = open;
        }
      }
      if (group.members.isEmpty()) {
        groups.add(group);
        group.hosts.addAll(holders);
        for (String host : hosts) {
          newestByHost.put(host, group);
        }
      }
      group.members.add(new SplitGroup.Member(split, number));
      group.hosts.retainAll(holders);
      group.weight += weight;
    }
    return groups;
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
    FileSplit first = ((SplitGroup) group).members.get(0).split();
    // The reader may start to unpack the file, and a codec takes the name for its errors from here.
    job.set(MRJobConfig.MAP_INPUT_FILE, first.getPath().toString());
    return super.getRecordReader(first, job, reporter);
  }

  /**
   * Splits that share a task. Each still has a run of the script to itself. Hadoop counts the bytes
   * that its own reader reads only for a FileSplit, so this passes for its first member.
   */
  public static final class SplitGroup extends FileSplit {
    /** A split, and the number that its own task would have had. */
    record Member(FileSplit split, int number) {}

    final List<Member> members = new ArrayList<>();

    /** The nodes that hold every member. Hadoop does not send these to the task. */
    private final List<String> hosts = new ArrayList<>();

    private long weight;

    @Override
    public Path getPath() {
      return members.get(0).split().getPath();
    }

    @Override
    public long getStart() {
      return members.get(0).split().getStart();
    }

    @Override
    public long getLength() {
      return members.stream().mapToLong(member -> member.split().getLength()).sum();
    }

    @Override
    public String[] getLocations() {
      return hosts.toArray(new String[0]);
    }

    /** Null says that no node is known to hold the splits in memory. */
    @Override
    public SplitLocationInfo @Nullable [] getLocationInfo() {
      return null;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(members.size());
      for (Member member : members) {
        member.split().write(out);
        out.writeInt(member.number());
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      for (int left = in.readInt(); left > 0; left--) {
        FileSplit split = new FileSplit((Path) null, 0, 0, (String[]) null);
        split.readFields(in);
        members.add(new Member(split, in.readInt()));
      }
    }

    /** For the task's log. */
    @Override
    public String toString() {
      return members.toString();
    }
  }
}
