package io.mrawk.hadoop.shuffle;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.IFileInputStream;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.slf4j.LoggerFactory;

/** A map output that is too large for memory, and is copied to local disk as it is stored. */
final class DiskOutput extends MapOutput<Text, Text> {
  private final FetchedOutputs owner;
  private final JobConf job;
  private final FileSystem disk;
  private final Path path;
  private final OutputStream file;
  private long length;

  /** Creates the file now, when Hadoop blames a failure on this disk and not on the map's host. */
  DiskOutput(
      TaskAttemptID map, long size, FetchedOutputs owner, JobConf job, FileSystem disk, Path path)
      throws IOException {
    super(map, size, true);
    this.owner = owner;
    this.job = job;
    this.disk = disk;
    this.path = path;
    this.file = disk.create(path);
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
    IFileInputStream checked = new IFileInputStream(source, storedLength, job);
    byte[] block = new byte[SegmentWriter.BLOCK_SIZE];
    try (file) {
      while (length < storedLength) {
        int count =
            checked.readWithChecksum(block, 0, (int) Math.min(block.length, storedLength - length));
        if (count < 0) {
          throw new EOFException("the output of " + getMapId() + " ends early");
        }
        file.write(block, 0, count);
        length += count;
        metrics.inputBytes(count);
        reporter.progress();
      }
    }
  }

  @Override
  public void commit() {
    SpillRecord index = new SpillRecord(1);
    index.putIndex(new IndexRecord(0, getSize(), length), 0);
    owner.add(new RunFiles.Run(path, index, length));
  }

  @Override
  public void abort() {
    try {
      file.close();
      disk.delete(path, false);
    } catch (IOException e) {
      LoggerFactory.getLogger(DiskOutput.class).warn("Cannot remove {}", path, e);
    }
  }

  @Override
  public String getDescription() {
    return "DISK";
  }
}
