package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.segment.VarInt;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Buffers, spills and merges one map task's output, all on the thread that collects. */
final class MapOutputSorter implements ByteCollector {
  /** Up to this many records are sorted as Hadoop sorts them, equal keys included. */
  static final int STOCK_ORDER_RECORDS = 20_000;

  private static final int RECORDS_PER_COUNTER_UPDATE = 1024;

  /** The node's shuffle service reads the output through the group. */
  private static final FsPermission SERVABLE = new FsPermission((short) 0640);

  private final JobConf job;
  private final MapTask task;
  private final Task.TaskReporter reporter;
  private final int partitionCount;
  private final long memoryLimit;

  private final KeyPartitions partitions;
  private final @Nullable Combiner combiner;
  private final RunFiles files;
  private SortBuffer buffer;
  private int filesNamed;
  private int uncountedRecords;
  private long uncountedBytes;
  private long bufferedBytes;
  private boolean finished;

  MapOutputSorter(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    job = context.getJobConf();
    task = context.getMapTask();
    reporter = context.getReporter();
    partitionCount = job.getNumReduceTasks();
    memoryLimit = (long) FastShuffle.sortMegabytes(job) << 20;

    partitions = new KeyPartitions(job);
    combiner = Combiner.of(job, task.getTaskID(), reporter);
    CompressionCodec codec =
        job.getCompressMapOutput()
            ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
            : null;
    files = new RunFiles(job, codec, partitionCount, reporter);
    buffer = new SortBuffer(files.order, partitions, STOCK_ORDER_RECORDS);
  }

  /** Whether records may come as bytes, without a partition. */
  boolean takesBytes() {
    return partitions.areKnown;
  }

  @Override
  public void collect(byte[] bytes, int keyStart, int keyEnd, int valueStart, int valueEnd)
      throws IOException {
    add(SortBuffer.BY_KEY, bytes, keyStart, keyEnd, bytes, valueStart, valueEnd);
  }

  void collect(Text key, Text value, int partition) throws IOException {
    if (partition < 0 || partition >= partitionCount) {
      throw new IOException(
          "Illegal partition for %s: the partitioner chose %d, and there are %d reducers"
              .formatted(key, partition, partitionCount));
    }
    add(partition, key.getBytes(), 0, key.getLength(), value.getBytes(), 0, value.getLength());
  }

  private void add(
      int partition, byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo)
      throws IOException {
    reporter.progress();
    long size = (long) VarInt.textSize(keyTo - keyFrom) + VarInt.textSize(valueTo - valueFrom);
    uncountedBytes += size;
    if (++uncountedRecords == RECORDS_PER_COUNTER_UPDATE) {
      updateCounters();
    }
    if (size > memoryLimit) {
      spillAlone(partition, key, keyFrom, keyTo, value, valueFrom, valueTo);
      return;
    }
    if (buffer.footprint() + size > memoryLimit) {
      spill();
    }
    buffer.add(partition, key, keyFrom, keyTo, value, valueFrom, valueTo);
    bufferedBytes += size + 2;
  }

  private void updateCounters() {
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_RECORDS, uncountedRecords);
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_BYTES, uncountedBytes);
    uncountedRecords = 0;
    uncountedBytes = 0;
  }

  /** Writes a record that is larger than the buffer straight from the caller's bytes. */
  private void spillAlone(
      int partition, byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo)
      throws IOException {
    int keySize = VarInt.textSize(keyTo - keyFrom);
    int valueSize = VarInt.textSize(valueTo - valueFrom);
    // For such a record alone, Hadoop's byte counter includes the two lengths in the file.
    uncountedBytes += VarInt.size(keySize) + VarInt.size(valueSize);
    int home = partition == SortBuffer.BY_KEY ? partitions.of(key, keyFrom, keyTo) : partition;
    RunFiles.Content record =
        (current, writer) -> {
          if (current == home) {
            writer.write(key, keyFrom, keyTo, value, valueFrom, valueTo);
          }
        };
    files.runs.add(files.write(spillPath((long) keySize + valueSize), record));
  }

  private void spill() throws IOException {
    if (!buffer.isEmpty()) {
      files.runs.add(writeBuffer(spillPath(bufferedBytes)));
    }
  }

  private Path spillPath(long size) throws IOException {
    return task.getMapOutputFile().getSpillFileForWrite(filesNamed++, size);
  }

  private RunFiles.Run writeBuffer(Path path) throws IOException {
    SortBuffer.Cursor sorted = buffer.sort(reporter);
    buffer = new SortBuffer(files.order, partitions, 0);
    bufferedBytes = 0;
    return files.write(
        path,
        (partition, writer) -> {
          if (sorted.startPartition(partition)) {
            Combiner.write(combiner, sorted, writer);
          }
        });
  }

  /** Writes the task's output file and its index, once. */
  void finish() throws IOException {
    if (finished) {
      return;
    }
    finished = true;
    updateCounters();
    RunFiles.Run output =
        files.runs.isEmpty()
            ? writeBuffer(task.getMapOutputFile().getOutputFileForWrite(bufferedBytes))
            : mergeSpills();
    Path index = output.path().suffix(".index");
    output.index().writeToFile(index, job);
    if (!SERVABLE.applyUMask(FsPermission.getUMask(job)).equals(SERVABLE)) {

      files.disk.setPermission(output.path(), SERVABLE);
      files.disk.setPermission(index, SERVABLE);
    }
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, output.length());
    task.getSortPhase().complete();
  }

  private RunFiles.Run mergeSpills() throws IOException {
    spill();
    int spills = files.runs.size();
    boolean combine = spills > 1 && spills >= job.getInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 3);
    files.mergeDown(this::spillPath);
    RunFiles.Content merged = files.merged(files.runs, combine ? combiner : null);
    RunFiles.Run output =
        files.write(
            task.getMapOutputFile().getOutputFileForWrite(RunFiles.length(files.runs)),
            (partition, writer) -> {
              merged.write(partition, writer);
              task.getSortPhase().set((partition + 1f) / partitionCount);
            });
    files.delete(files.runs);
    return output;
  }
}
