package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.SegmentInput;
import io.mrawk.hadoop.shuffle.segment.SegmentReader;
import io.mrawk.hadoop.shuffle.segment.SegmentWriter;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** A task's sorted files on local disk, each with a segment for every partition. */
final class RunFiles {
  /** A sorted file, where its segments lie, and its length. */
  record Run(Path path, SpillRecord index, long length) {}

  /** Supplies the records of a file, partition by partition. */
  interface Content {
    void write(int partition, SegmentWriter writer) throws IOException;
  }

  /** Finds a place for a new file of about this size. */
  interface Places {
    Path next(long size) throws IOException;
  }

  private final JobConf job;
  final FileSystem disk;
  final KeyOrder order;
  private final @Nullable CompressionCodec codec;
  private final int partitions;
  private final Reporter reporter;
  private final Counters.Counter spilledRecords;

  /** The files that wait to be merged. */
  final List<Run> runs = new ArrayList<>();

  RunFiles(JobConf job, @Nullable CompressionCodec codec, int partitions, Reporter reporter)
      throws IOException {
    this.job = job;
    this.disk = FileSystem.getLocal(job).getRaw();
    this.codec = codec;
    order = new KeyOrder(job);
    this.partitions = partitions;
    this.reporter = reporter;
    this.spilledRecords = reporter.getCounter(TaskCounter.SPILLED_RECORDS);
  }

  static long length(List<Run> group) {
    return group.stream().mapToLong(Run::length).sum();
  }

  Run write(Path path, Content content) throws IOException {
    SpillRecord index = new SpillRecord(partitions);
    ByteBuilder block = new ByteBuilder();
    try (FSDataOutputStream file = disk.create(path)) {
      for (int partition = 0; partition < partitions; partition++) {
        try (SegmentWriter writer = new SegmentWriter(file, codec, block, reporter)) {
          content.write(partition, writer);
          index.putIndex(writer.finish(), partition);
          spilledRecords.increment(writer.records());
        }
      }
      return new Run(path, index, file.getPos());
    }
  }

  /** Adds one partition of each file to a merge. */
  void open(List<Run> group, int partition, Merge merge) throws IOException {
    for (Run run : group) {
      IndexRecord segment = run.index().getIndex(partition);
      FSDataInputStream file = disk.open(run.path());
      try {
        file.seek(segment.startOffset);
        SegmentInput input = new SegmentInput(file, segment.partLength, codec, job);
        merge.add(new SegmentReader(input, segment.rawLength));
      } catch (IOException e) {
        IOUtils.closeStream(file);
        throw e;
      }
    }
  }

  /** The records of some files, through a combiner if there is one. */
  Content merged(List<Run> group, @Nullable Combiner combiner) {
    return (partition, writer) -> {
      try (Merge merge = new Merge(order)) {
        open(group, partition, merge);
        Combiner.write(combiner, merge, writer);
      }
    };
  }

  /** Merges the smallest files until one merge can take all that are left. */
  void mergeDown(Places places) throws IOException {
    int factor =
        Math.max(2, job.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR));
    while (runs.size() > factor) {
      runs.sort(Comparator.comparingLong(Run::length));
      // Only the first merge is short, so that it is the smallest files that are read most often.
      List<Run> group = runs.subList(0, (runs.size() - 2) % (factor - 1) + 2);
      Run merged = write(places.next(length(group)), merged(group, null));
      delete(group);
      runs.add(merged);
    }
  }

  /** Removes files from the disk and from their list. */
  void delete(List<Run> group) throws IOException {
    for (Run run : group) {
      disk.delete(run.path(), false);
    }
    group.clear();
  }
}
