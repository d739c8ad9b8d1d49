package io.mrawk.hadoop.task;

import io.mrawk.format.FilePart;
import io.mrawk.format.SeekableFile;
import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.text.FileKind;
import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A file of Parquet among a job's input. */
public final class ParquetInput implements SeekableFile {
  private final FSDataInputStream file;
  private final long size;
  private final HostCalls calls;

  ParquetInput(Path path, Configuration conf, HostCalls calls) throws IOException {
    size = path.getFileSystem(conf).getFileStatus(path).getLen();
    file = InputFiles.open(path, conf);
    this.calls = calls;
  }

  /** False for a file that cannot be read, since the task that reads it will say so. */
  public static boolean isParquet(Path path, Configuration conf) {
    try (InputStream bytes = InputFiles.open(path, conf)) {
      return FileKind.isParquet(path.getName(), DetectedInput.readHead(bytes));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** The job's input files that have any bytes, in order of name. */
  private static List<Path> list(Configuration conf) {
    try {
      return Stream.of(new Lister().list(new JobConf(conf)))
          .filter(file -> file.isFile() && file.getLen() > 0)
          .map(FileStatus::getPath)
          .sorted()
          .toList();
    } catch (IOException e) {
      // Either the input format names its files in another way, or Hadoop will report this itself.
      return List.of();
    }
  }

  private static final class Lister extends TextInputFormat {
    FileStatus[] list(JobConf job) throws IOException {
      return listStatus(job);
    }
  }

  /** Each of the job's files, which is opened only when it is asked for. */
  static List<FilePart> allOf(TaskContext task, HostCalls calls) {
    List<Path> paths = calls.call(true, () -> list(task.conf()));
    return new AbstractList<>() {
      @Override
      public FilePart get(int index) {
        Path path = paths.get(index);
        return new SplitFile(task, calls, new FileSplit(path, 0, Long.MAX_VALUE, null))
            .part(path.toString());
      }

      @Override
      public int size() {
        return paths.size();
      }
    };
  }

  /**
   * Refuses Parquet as the lines of a mapper that forks. Opening each file would delay every such
   * job, so this looks at the first, and at the first whose name says that it is Parquet.
   */
  public static void refuseAsLines(JobConf job) {
    List<Path> paths = TaskContext.discarding(job).readsTextFiles() ? list(job) : List.of();
    Stream<Path> named =
        paths.stream().filter(path -> path.getName().endsWith(".parquet")).limit(1);
    for (Path path : Stream.concat(paths.stream().limit(1), named).toList()) {
      if (isParquet(path, job)) {
        throw new IllegalArgumentException(FileKind.PARQUET.refusal(path.toString()));
      }
    }
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, byte[] into, int at, int length) {
    calls.call(
        true,
        () -> {
          file.readFully(offset, into, at, length);
          return length;
        });
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
