package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.hadoop.shuffle.segment.SegmentInput;
import io.mrawk.hadoop.shuffle.segment.SegmentReader;
import io.mrawk.hadoop.shuffle.segment.SegmentWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.IFileInputStream;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.ExceptionReporter;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** Holds the map outputs that Hadoop's fetchers bring to a reduce task, and merges them. */
final class FetchedOutputs implements MergeManager<Text, Text> {
  private final ShuffleConsumerPlugin.Context<?, ?> context;
  private final JobConf job;
  private final ExceptionReporter failures;
  private final ShuffleMemory memory;
  private final RunFiles files;

  private final @Nullable Combiner combiner;

  /** The reducer's input, once {@link #close} has returned. */
  final Merge finalMerge;

  /** A combiner may open files, and since JDK 24 a new thread does not inherit the task's user. */
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();

  private final AtomicInteger filesNamed = new AtomicInteger();

  /** Held by a merge to disk, since the order and the combiner serve one thread at a time. */
  private final Object merging = new Object();

  private final List<MemoryOutput> inMemory = new ArrayList<>();
  private long inMemoryBytes;
  private long reservedBytes;
  private int runningMerges;

  FetchedOutputs(ShuffleConsumerPlugin.Context<?, ?> context, ExceptionReporter failures)
      throws IOException, ClassNotFoundException {
    this.context = context;
    this.failures = failures;
    job = context.getJobConf();
    context.getMapOutputFile().setConf(job);
    memory = ShuffleMemory.of(job);
    files = new RunFiles(job, context.getCodec(), 1, context.getReporter());

    combiner =
        Combiner.of(
            job, context.getReduceTask().getTaskID(), (Task.TaskReporter) context.getReporter());
    finalMerge = new Merge(files.order);
  }

  @Override
  public synchronized void waitForResource() throws InterruptedException {
    while (runningMerges > 0) {
      wait();
    }
  }

  /** Null makes the fetcher wait. One output may overshoot, or a merge might never be due. */
  @Override
  public synchronized @Nullable MapOutput<Text, Text> reserve(
      TaskAttemptID map, long size, int fetcher) throws IOException {
    if (size > memory.single()) {
      return new DiskOutput(map, size);
    }
    if (reservedBytes > memory.total()) {
      return null;
    }
    reservedBytes += size;
    return new MemoryOutput(map, size);
  }

  private Path newPath(long size) throws IOException {
    return context
        .getMapOutputFile()
        .getInputFileForWrite(context.getReduceId().getTaskID(), size)
        .suffix("." + filesNamed.getAndIncrement());
  }

  private synchronized void release(long size) {
    reservedBytes -= size;
  }

  private synchronized void add(RunFiles.Run fetched) {
    context.getMergedMapOutputsCounter().increment(1);
    files.runs.add(fetched);
  }

  private synchronized void add(MemoryOutput fetched) {
    context.getMergedMapOutputsCounter().increment(1);
    inMemory.add(fetched);
    inMemoryBytes += fetched.getSize();
    if (inMemoryBytes >= memory.mergeAt()) {
      long size = inMemoryBytes;
      Merge batch = takeFromMemory(new Merge(files.order));
      Thread thread = new Thread(() -> mergeInBackground(batch, size), "mrawk shuffle merge");
      thread.setDaemon(true);
      thread.start();
      runningMerges++;
    }
  }

  /** The smallest goes first, as in Hadoop, because that decides the order of equal keys. */
  private Merge takeFromMemory(Merge merge) {
    inMemory.sort(new MapOutput.MapOutputComparator<>());
    inMemory.forEach(output -> merge.add(output.takeRecords()));
    inMemory.clear();
    inMemoryBytes = 0;
    return merge;
  }

  private void mergeInBackground(Merge batch, long size) {
    try {
      // Hadoop runs only the old API's combiners in a reduce task.
      PrivilegedExceptionAction<@Nullable Void> merge =
          () -> {
            writeToDisk(batch, size, context.getCombinerClass() == null ? null : combiner);
            return null;
          };
      user.doAs(merge);
    } catch (Throwable failure) {
      failures.reportException(failure);
    } finally {
      synchronized (this) {
        reservedBytes -= size;
        runningMerges--;
        notifyAll();
      }
    }
  }

  private void writeToDisk(Merge batch, long size, @Nullable Combiner combining)
      throws IOException {
    RunFiles.Run run;
    synchronized (merging) {
      run = files.write(newPath(size), (only, writer) -> Combiner.write(combining, batch, writer));
    }
    synchronized (this) {
      files.runs.add(run);
    }
  }

  /** Ends the fetching and opens the final merge. */
  @Override
  public RawKeyValueIterator close() throws IOException, InterruptedException {
    waitForResource();
    long size = inMemoryBytes;
    if (size > memory.retained()) {
      writeToDisk(takeFromMemory(new Merge(files.order)), size, null);
    }
    files.mergeDown(this::newPath);
    files.open(files.runs, 0, takeFromMemory(finalMerge));
    return new RawRecords(finalMerge);
  }

  /** Frees the files once the reducer is done. */
  void discard() throws IOException {
    finalMerge.close();
    files.delete(files.runs);
  }

  /** A map output that is fetched into memory, decompressed. */
  private final class MemoryOutput extends MapOutput<Text, Text> {
    private byte[] segment;

    MemoryOutput(TaskAttemptID map, long size) {
      super(map, size, true);
      segment = new byte[(int) size];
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
      SegmentInput input = new SegmentInput(source, storedLength, context.getCodec(), job);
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
      add(this);
    }

    @Override
    public void abort() {
      release(getSize());
    }

    @Override
    public String getDescription() {
      return "MEMORY";
    }
  }

  /** A map output that is too large for memory, and is copied to local disk as it is stored. */
  private final class DiskOutput extends MapOutput<Text, Text> {
    private final Path path;
    private final OutputStream file;
    private long length;

    /**
     * Creates the file now, when Hadoop blames a failure on this disk and not on the map's host.
     */
    DiskOutput(TaskAttemptID map, long size) throws IOException {
      super(map, size, true);
      path = newPath(size);
      file = files.disk.create(path);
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
              checked.readWithChecksum(
                  block, 0, (int) Math.min(block.length, storedLength - length));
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
      add(new RunFiles.Run(path, index, length));
    }

    @Override
    public void abort() {
      try {
        file.close();
        files.disk.delete(path, false);
      } catch (IOException e) {
        Logger.getLogger(DiskOutput.class).warn("Cannot remove " + path, e);
      }
    }

    @Override
    public String getDescription() {
      return "DISK";
    }
  }
}
