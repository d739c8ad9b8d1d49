package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.job.BadRecordLine;
import io.mrawk.run.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * A task's bad records: their file in the job's output, their counter, and their share of the
 * allowance.
 */
final class BadRecordFile {

  private final TaskContext task;
  private final TaskFiles files;
  private final HostCalls calls;
  private @Nullable OutputStream lines;
  private long count;
  private String first = "";

  BadRecordFile(TaskContext task, TaskFiles files, HostCalls calls) {
    this.task = task;
    this.files = files;
    this.calls = calls;
  }

  void add(String place, Failure failure) {
    OutputStream file =
        lines == null ? files.create("_bad-records/part" + files.taskSuffix()) : lines;
    lines = file;
    first = count == 0 ? failure.getMessage() + "\n  input: " + place : first;
    calls.write(() -> file.write(BadRecordLine.of(place, failure)));
    count++;
  }

  /**
   * Fails if all tasks together have too many. Each leaves its count among the job's staged files
   * before it looks at the others', so the last to finish sees them all, and a retry adds nothing.
   * An attempt that fails here takes its count back, since the job may go on without its records.
   */
  void finish() throws IOException {
    if (count == 0) {
      return;
    }
    Configuration conf = task.conf();
    task.claimCounter("mrawk", "Bad records").increment(count);
    Path directory = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR), "mrawk-bad-records");
    FileSystem staged = directory.getFileSystem(conf);
    String attempt = conf.get(MRJobConfig.TASK_ATTEMPT_ID);
    Path own = new Path(directory, "task" + files.taskSuffix() + "." + count + "." + attempt);
    staged.mkdirs(own);
    Map<String, Long> counts = new HashMap<>();
    for (FileStatus each : staged.listStatus(directory)) {
      String[] taskAndCount = each.getPath().getName().split("\\.", 3);
      counts.merge(taskAndCount[0], Long.valueOf(taskAndCount[1]), Math::max);
    }
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    long allowance = SharedProperties.badRecordAllowance(conf);
    if (total > allowance) {
      staged.delete(own, true);
      throw new TaskFailure(
          "the job has met %d bad records, and %s is %d. The first of this task's:\n%s"
              .formatted(total, SharedProperties.MAX_BAD_RECORDS, allowance, first));
    }
  }
}
