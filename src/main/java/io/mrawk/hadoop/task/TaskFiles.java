package io.mrawk.hadoop.task;

import io.mrawk.runtime.stream.BlockOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Files that a task writes into the job's output by itself. They lie in the attempt's own
 * directory, so Hadoop commits them with the task, once, however often it is tried.
 */
public final class TaskFiles {
  private final TaskHost host;
  private final HostCalls calls;
  private final Set<OutputStream> open = new LinkedHashSet<>();

  TaskFiles(TaskHost host, HostCalls calls) {
    this.host = host;
    this.calls = calls;
  }

  /** What tells this task's files from the others', such as {@code -m-00003}. */
  String taskSuffix() {
    Configuration conf = host.conf();
    return String.format(
        Locale.ROOT,
        "-%s-%05d",
        conf.getBoolean(MRJobConfig.TASK_ISMAP, true) ? "m" : "r",
        conf.getInt(MRJobConfig.TASK_PARTITION, 0));
  }

  /** Makes or replaces a file, compressed as the job's output is. A failure ends the run. */
  public OutputStream create(String name) {
    OutputStream file = calls.call(false, () -> open(name));
    open.add(file);
    OutputStream guarded = calls.guard(file);
    return new BlockOutput() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        guarded.write(bytes, offset, length);
      }

      @Override
      public void close() {
        calls.call(false, () -> closeFile(file));
      }
    };
  }

  /** Removes a file that has been closed. */
  void delete(String name) {
    calls.call(false, () -> path(name).getFileSystem(host.conf()).delete(path(name), false));
  }

  private OutputStream open(String name) throws IOException {
    Path path = path(name);
    OutputStream file = path.getFileSystem(host.conf()).create(path, true);
    CompressionCodec codec = codec();
    return codec == null ? file : codec.createOutputStream(file);
  }

  private Path path(String name) throws IOException {
    Path directory = host.attemptDirectory().get();
    if (directory == null
        || directory.equals(FileOutputFormat.getOutputPath((JobConf) host.conf()))) {
      throw new TaskFailure(
          "cannot write "
              + name
              + ": the job has no output directory in which tasks' files are committed");
    }
    CompressionCodec codec = codec();
    return new Path(directory, name + (codec == null ? "" : codec.getDefaultExtension()));
  }

  private @Nullable CompressionCodec codec() {
    JobConf job = (JobConf) host.conf();
    return FileOutputFormat.getCompressOutput(job)
        ? ReflectionUtils.newInstance(
            FileOutputFormat.getOutputCompressorClass(job, GzipCodec.class), job)
        : null;
  }

  private boolean closeFile(OutputStream file) throws IOException {
    boolean wasOpen = open.remove(file);
    if (wasOpen) {
      file.close();
    }
    return wasOpen;
  }

  /** Closes those that are still open. */
  void close() throws IOException {
    for (OutputStream file : List.copyOf(open)) {
      closeFile(file);
    }
  }
}
