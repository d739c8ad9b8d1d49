package io.mrawk.hadoop.task.context;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Asks the job's committer where a task must write, as Hadoop's own output formats do. That is
 * mostly a directory of the attempt's own, but a committer that moves no files has tasks write
 * straight into the output directory.
 */
@FunctionalInterface
public interface WorkPath {
  /** The directory, or null if the job has no output directory. */
  @Nullable Path get() throws IOException;

  /** For the {@code mapred} API. */
  static WorkPath of(Configuration conf) {
    return () -> {
      if (conf.get(FileOutputFormat.OUTDIR) == null) {
        return null;
      }
      // The property mapreduce.task.output.dir is no substitute: it ignores a committer's own
      // getWorkPath. Hadoop's call gives a file's path, so this asks for any file's.
      JobConf job = conf instanceof JobConf given ? given : new JobConf(conf);
      return org.apache.hadoop.mapred.FileOutputFormat.getTaskOutputPath(job, "part").getParent();
    };
  }

  /** For the {@code mapreduce} API. */
  static WorkPath of(TaskInputOutputContext<?, ?, ?, ?> context) {
    return () -> {
      try {
        return FileOutputFormat.getWorkOutputPath(context);
      } catch (ClassCastException notForFiles) {
        // The class that Hadoop wants here, PathOutputCommitter, cannot be named on Hadoop 2.
        return FileOutputFormat.getOutputPath(context);
      } catch (InterruptedException e) {
        throw TaskContext.interrupted();
      }
    };
  }
}
