package io.mrawk.hadoop.compat;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Opens a job's input as the line reader of this version of Hadoop does. */
public final class InputFiles {
  private InputFiles() {}

  /** The file, at its start. */
  public static FSDataInputStream open(Path file, Configuration conf) throws IOException {
    FileSystem files = file.getFileSystem(conf);
    try {
      return openWithOptions(files, file, conf);
    } catch (LinkageError e) {
      // Before 3.3, a file is opened with no options.
      return files.open(file);
    }
  }

  private static FSDataInputStream openWithOptions(FileSystem files, Path file, Configuration conf)
      throws IOException {
    FutureDataInputStreamBuilder builder = files.openFile(file);
    // Hadoop's own helper for this has moved between packages.
    conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_OPTION_PREFIX).forEach(builder::opt);
    conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_MANDATORY_PREFIX).forEach(builder::must);
    try {
      return builder.build().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while opening " + file);
    }
  }
}
