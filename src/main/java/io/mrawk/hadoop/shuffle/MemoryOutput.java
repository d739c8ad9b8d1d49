package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.jspecify.annotations.Nullable;

/** A map output that is fetched into memory, decompressed. */
final class MemoryOutput extends MapOutput<Text, Text> {
  private final FetchedOutputs owner;
  private final JobConf job;
  private final @Nullable CompressionCodec codec;
  private byte[] segment;

  MemoryOutput(
      TaskAttemptID map,
      long size,
      FetchedOutputs owner,
      JobConf job,
      @Nullable CompressionCodec codec) {
    super(map, size, true);
    this.owner = owner;
    this.job = job;
    this.codec = codec;
    this.segment = new byte[(int) size];
  }

  @Override
  public void shuffle(
      MapHost host,
      InputStream source,
      long storedLength,
      long rawLength,
      ShuffleClientMetrics metrics,
      Reporter reporter)
      throws IOException {
    SegmentInput input = new SegmentInput(source, storedLength, codec, job);
    try {
      input.readFully(segment, 0, segment.length);
      input.expectEnd();
    } finally {
      input.release();
    }
    metrics.inputBytes(segment.length);
    reporter.progress();
  }

  /** Hands the bytes over, so that they are freed when the reader is done. */
  SegmentReader takeRecords() {
    SegmentReader reader = new SegmentReader(segment);
    segment = SortKey.NONE;
    return reader;
  }

  @Override
  public void commit() {
    owner.add(this);
  }

  @Override
  public void abort() {
    owner.release(getSize());
  }

  @Override
  public String getDescription() {
    return "MEMORY";
  }
}
