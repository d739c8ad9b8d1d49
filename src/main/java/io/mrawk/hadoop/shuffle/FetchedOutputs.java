package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.ExceptionReporter;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Holds the map outputs that Hadoop's fetchers bring to a reduce task, and merges them. */
final class FetchedOutputs implements MergeManager<Text, Text> {
  private final ShuffleConsumerPlugin.Context<?, ?> context;
  private final JobConf job;
  private final ExceptionReporter failures;
  private final ShuffleMemory memory;
  private final RunFiles files;
  private final KeyOrder order;
  private final Combiner combiner;
  private final Merge finalMerge;

  /** A combiner may open files, and since JDK 24 a new thread does not inherit the task's user. */
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();

  private final AtomicInteger filesNamed = new AtomicInteger();

  /** Held by a merge to disk, since the order and the combiner serve one thread at a time. */
  private final Object merging = new Object();

  private List<MemoryOutput> inMemory = new ArrayList<>();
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
    order = new KeyOrder(job);
    combiner =
        new Combiner(
            job, context.getReduceTask().getTaskID(), (Task.TaskReporter) context.getReporter());
    finalMerge = new Merge(order);
  }

  /** The reducer's input, once {@link #close} has returned. */
  Merge finalMerge() {
    return finalMerge;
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
      return new DiskOutput(map, size, this, job, files.disk(), newPath(size));
    }
    if (reservedBytes > memory.total()) {
      return null;
    }
    reservedBytes += size;
    return new MemoryOutput(map, size, this, job, context.getCodec());
  }

  private Path newPath(long size) throws IOException {
    return context
        .getMapOutputFile()
        .getInputFileForWrite(context.getReduceId().getTaskID(), size)
        .suffix("." + filesNamed.getAndIncrement());
  }

  synchronized void release(long size) {
    reservedBytes -= size;
  }

  synchronized void add(RunFiles.Run fetched) {
    context.getMergedMapOutputsCounter().increment(1);
    files.runs().add(fetched);
  }

  synchronized void add(MemoryOutput fetched) {
    context.getMergedMapOutputsCounter().increment(1);
    inMemory.add(fetched);
    inMemoryBytes += fetched.getSize();
    if (inMemoryBytes >= memory.mergeAt()) {
      long size = inMemoryBytes;
      Merge batch = takeFromMemory(new Merge(order));
      Thread thread = new Thread(() -> mergeInBackground(batch, size), "mrawk shuffle merge");
      thread.setDaemon(true);
      thread.start();
      runningMerges++;
    }
  }

  /** The smallest goes first, as in Hadoop, because that decides the order of equal keys. */
  private Merge takeFromMemory(Merge merge) {
    inMemory.sort(new MapOutput.MapOutputComparator<>());
    for (MemoryOutput output : inMemory) {
      merge.add(output.takeRecords());
    }
    inMemory = new ArrayList<>();
    inMemoryBytes = 0;
    return merge;
  }

  private void mergeInBackground(Merge batch, long size) {
    try {
      // Hadoop runs only the old API's combiners in a reduce task.
      PrivilegedExceptionAction<@Nullable Void> merge =
          () -> {
            writeToDisk(batch, size, context.getCombinerClass() != null);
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

  private void writeToDisk(Merge batch, long size, boolean combine) throws IOException {
    RunFiles.Content content =
        combine
            ? (partition, writer) -> combiner.write(batch, writer)
            : (partition, writer) -> writer.writeAll(batch);
    RunFiles.Run run;
    synchronized (merging) {
      run = files.write(newPath(size), content);
    }
    synchronized (this) {
      files.runs().add(run);
    }
  }

  /** Ends the fetching and opens the final merge. */
  @Override
  public RawKeyValueIterator close() throws IOException, InterruptedException {
    waitForResource();
    long size = inMemoryBytes;
    if (size > memory.retained()) {
      writeToDisk(takeFromMemory(new Merge(order)), size, false);
    }
    files.mergeDown(order, this::newPath);
    files.open(files.runs(), 0, takeFromMemory(finalMerge));
    return new RawRecords(finalMerge);
  }

  /** Frees the files once the reducer is done. */
  void discard() throws IOException {
    finalMerge.close();
    files.delete(files.runs());
  }
}
