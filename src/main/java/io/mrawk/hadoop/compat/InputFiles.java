package io.mrawk.hadoop.compat;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.functional.FutureIO;

/** Opens a job's input as Hadoop's own line reader does. */
public final class InputFiles {
  private InputFiles() {}

  /** The split's file, at its start. */
  public static FSDataInputStream open(FileSplit split, Configuration conf) throws IOException {
    FutureDataInputStreamBuilder builder =
        split.getPath().getFileSystem(conf).openFile(split.getPath());
    FutureIO.propagateOptions(
        builder,
        conf,
        MRJobConfig.INPUT_FILE_OPTION_PREFIX,
        MRJobConfig.INPUT_FILE_MANDATORY_PREFIX);
    return FutureIO.awaitFuture(builder.build());
  }
}
