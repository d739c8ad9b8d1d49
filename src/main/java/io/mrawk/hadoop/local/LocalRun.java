package io.mrawk.hadoop.local;

import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.PhasePlan.Kind;
import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.compat.JobProperties;
import io.mrawk.hadoop.program.ProgramInput;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;

/** A job on Hadoop's local runner, whose tasks share the client's JVM. */
public final class LocalRun {
  public static final int POLL_MILLIS = 10;

  private static final int CLEANUP_POLLS = 500;
  private static final String PARALLEL_MAPS = "mapreduce.local.map.tasks.maximum";
  private static final long HEAP_FOR_A_SCRIPT = 512L << 20;

  private final JobConf job;
  private final WorkDirectory workDirectory;

  public LocalRun(JobConf job, Shipment shipment, TemporaryDirectory scratch, List<PhasePlan> plans)
      throws IOException {
    this.job = job;
    LocalKerberos.prepare(job);
    workDirectory =
        new WorkDirectory(
            shipment,
            scratch,
            plans.stream().anyMatch(plan -> plan.kind() == Kind.FORK || plan.kind() == Kind.AWK),
            SharedProperties.isSample(job));
    Path copies = workDirectory.shippedFiles();
    job.set(SharedProperties.SHIPPED_DIRECTORY, copies.toString());
    job.set(SharedProperties.WORK_DIRECTORY, workDirectory.path().toString());
    String cutPoints = TotalOrderPartitioner.getPartitionFile(job);
    if (shipment.has(cutPoints)) {
      job.set(TotalOrderPartitioner.PARTITIONER_PATH, copies.resolve(cutPoints).toUri().toString());
    }
    List<PhasePlan> forks = plans.stream().filter(plan -> plan.kind() == Kind.FORK).toList();
    new LocalForks(job, shipment, workDirectory).prepare(forks, scratch);
    // A user's class may open a shipped file through Hadoop's cache, or keep static state.
    if (SharedProperties.isFast(job) && !JobProperties.namesUsersClass(job)) {
      if (forks.isEmpty()) {
        shipment.withholdFromHadoop();
      }
      useCores(plans);
    }
  }

  /** Waits until the runner has tidied up, and does what it leaves undone. */
  public void finish(RunningJob running) throws IOException, InterruptedException {
    // The runner reports the end first, then removes its links, and then the job's file.
    Path jobFile = Path.of(new org.apache.hadoop.fs.Path(running.getJobFile()).toUri().getPath());
    for (int i = 0; i < CLEANUP_POLLS && Files.exists(jobFile); i++) {
      Thread.sleep(POLL_MILLIS);
    }
    if (!running.isSuccessful()) {
      removeEmptyOutput();
    }
    workDirectory.finish();
  }

  /** Hadoop counts a task's bytes on a meter that the other tasks in the JVM move too. */
  public void correct(Counters counters) throws IOException {
    if (job.getNumReduceTasks() == 0 && job.getInt(PARALLEL_MAPS, 1) > 1) {
      org.apache.hadoop.fs.Path output = FileOutputFormat.getOutputPath(job);
      FileStatus[] files =
          output.getFileSystem(job).listStatus(output, file -> !file.getName().startsWith("_"));
      counters
          .findCounter(FileOutputFormatCounter.BYTES_WRITTEN)
          .setValue(Arrays.stream(files).mapToLong(FileStatus::getLen).sum());
    }
  }

  /** Hadoop refuses to run a job whose output directory exists, even if it is empty. */
  private void removeEmptyOutput() throws IOException {
    org.apache.hadoop.fs.Path output = FileOutputFormat.getOutputPath(job);
    FileSystem files = output.getFileSystem(job);
    if (files.exists(output) && files.listStatus(output).length == 0) {
      files.delete(output, false);
    }
  }

  /** Maps overlap only if they cannot meet in a file or in a class's static state. */
  private void useCores(List<PhasePlan> plans) {
    boolean independent =
        plans.get(0).kind() == Kind.CONTAINED_AWK
            && plans.stream()
                .filter(plan -> plan.phase() == Phase.COMBINE)
                .allMatch(plan -> plan.kind() == Kind.CONTAINED_AWK || plan.kind() == Kind.JAVA);
    if (independent
        && List.of(TextInputFormat.class.getName(), ProgramInput.class.getName())
            .contains(job.get("mapred.input.format.class", ""))) {
      long heapForATask = HEAP_FOR_A_SCRIPT + (job.getLong(MRJobConfig.IO_SORT_MB, 100) << 20);
      Runtime jvm = Runtime.getRuntime();
      long tasks = Math.min(jvm.availableProcessors(), jvm.maxMemory() / heapForATask);
      job.setIfUnset(PARALLEL_MAPS, Long.toString(Math.max(1, tasks)));
    }
  }
}
