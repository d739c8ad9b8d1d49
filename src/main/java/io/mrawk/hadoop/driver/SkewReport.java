package io.mrawk.hadoop.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.compat.HadoopLinks;
import io.mrawk.hadoop.shuffle.PartitionSample;
import io.mrawk.hadoop.shuffle.SamplingShuffle;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jspecify.annotations.Nullable;

/**
 * Tells of a reducer that had far more to do than the others. Large partitions describe themselves
 * in files in the user's staging area, since counters are part of a job's result, and the history
 * server does not report a task's status.
 */
final class SkewReport implements AutoCloseable {
  private static final String SWITCH = "mrawk.skew.report";
  private static final int TIMES_THE_OTHERS = 4;

  private record Partition(int number, long records, FileStatus file) {}

  private final JobConf job;
  private @Nullable Path directory;

  /** Sets up a job that is about to be submitted, if this client will see its end. */
  SkewReport(JobClient client, JobConf job, boolean isFollowed) throws IOException {
    this.job = job;
    if (!isFollowed || job.getNumReduceTasks() < 2 || !job.getBoolean(SWITCH, true)) {
      return;
    }
    String stock = Shuffle.class.getName();
    String sampling = SamplingShuffle.class.getName();
    if (job.getTrimmed(MRConfig.SHUFFLE_CONSUMER_PLUGIN, stock).equals(stock)
        && HadoopLinks.missing(SkewReport.class.getClassLoader(), sampling) == null) {
      job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, sampling);
    }
    Path path = new Path(client.getStagingAreaDir(), "mrawk-skew-" + UUID.randomUUID());
    directory = path.getFileSystem(job).makeQualified(path);
    job.set(PartitionSample.DIRECTORY, directory.toString());
  }

  /** For a job that has succeeded, which no trouble here may change. */
  void show(Counters counters) {
    try {
      if (directory != null && directory.getFileSystem(job).exists(directory)) {
        showIfSkewed(
            largePartitions(directory), counters.getCounter(TaskCounter.REDUCE_INPUT_RECORDS));
      }
    } catch (IOException e) {
      Terminal.say("mrawk stream: warning: cannot read the partitions' sizes: " + e.getMessage());
    }
  }

  private Collection<Partition> largePartitions(Path directory) throws IOException {
    Map<Integer, Partition> partitions = new TreeMap<>();
    for (FileStatus file : directory.getFileSystem(job).listStatus(directory)) {
      String[] name = file.getPath().getName().split("-", -1);
      Partition found = new Partition(Integer.parseInt(name[0]), Long.parseLong(name[1]), file);
      // Of a task's attempts, one that was killed may have left its file unfinished.
      partitions.merge(
          found.number,
          found,
          (one, other) -> one.file.getLen() < other.file.getLen() ? other : one);
    }
    return partitions.values();
  }

  private void showIfSkewed(Collection<Partition> large, long counted) throws IOException {
    if (large.isEmpty()) {
      return;
    }
    Partition largest = Collections.max(large, Comparator.comparingLong(Partition::records));
    // Hadoop's counter leaves out the values that a Java reducer skips.
    long total = Math.max(counted, large.stream().mapToLong(Partition::records).sum());
    long usual = (total - largest.records) / (job.getNumReduceTasks() - 1);
    if (largest.records < TIMES_THE_OTHERS * usual) {
      return;
    }
    Terminal.say(
        String.format(
            Locale.ROOT,
            "skew: partition %d has %,d of the %,d records, and the others have %,d on average",
            largest.number,
            largest.records,
            total,
            usual));
    Path file = largest.file.getPath();
    try (InputStream in = file.getFileSystem(job).open(file)) {
      new String(in.readAllBytes(), UTF_8).lines().forEach(line -> Terminal.say("  " + line));
    }
  }

  @Override
  public void close() {
    try {
      if (directory != null) {
        directory.getFileSystem(job).delete(directory, true);
      }
    } catch (IOException e) {
      Terminal.say("mrawk stream: warning: cannot remove " + directory + ": " + e.getMessage());
    }
  }
}
