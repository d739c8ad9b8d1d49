package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.JobState;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.job.Phase;
import io.mrawk.profile.Profile;
import io.mrawk.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * Leaves a task's profile for the driver. On a cluster the file is committed with the task's
 * output, so that only one attempt of the task counts.
 */
record TaskProfile(TaskContext task, Phase phase) {
  boolean isWanted() {
    return task.conf().get(SharedProperties.PROFILE_DIRECTORY) != null;
  }

  /** A task may run a script many times, and cannot know the last, so each run saves the sum. */
  void save(Run run) throws IOException {
    if (!isWanted()) {
      return;
    }
    Configuration conf = task.conf();
    TaskAttemptID attempt = TaskAttemptID.forName(conf.get(MRJobConfig.TASK_ATTEMPT_ID));
    Profile sum = JobState.of(conf).addUp(phase + "-" + attempt, run.profile());
    Path directory = new Path(task.workPath().get(), conf.get(SharedProperties.PROFILE_DIRECTORY));
    Path file = new Path(directory, phase + "-" + attempt.getTaskID());
    try (OutputStream out = file.getFileSystem(conf).create(file, true)) {
      out.write(sum.toBytes());
    }
  }
}
