package io.mrawk.hadoop.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.PhasePlan.Kind;
import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.program.ProgramInput;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingWords;
import io.mrawk.run.ProcessEnvironment;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.nativeio.NativeIO;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;

/** Sets a job up for Hadoop's local runner, whose tasks share the client's JVM, and ends it. */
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
    avoidKerberos();
    boolean forCommands =
        plans.stream().anyMatch(plan -> plan.kind() == Kind.FORK || plan.kind() == Kind.AWK);
    workDirectory =
        new WorkDirectory(shipment, scratch, forCommands, SharedProperties.isSample(job));
    Path copies = workDirectory.shippedFiles();
    job.set(SharedProperties.SHIPPED_DIRECTORY, copies.toString());
    job.set(SharedProperties.WORK_DIRECTORY, workDirectory.path().toString());
    String cutPoints = TotalOrderPartitioner.getPartitionFile(job);
    if (shipment.has(cutPoints)) {
      job.set(TotalOrderPartitioner.PARTITIONER_PATH, copies.resolve(cutPoints).toUri().toString());
    }
    List<PhasePlan> forks = plans.stream().filter(plan -> plan.kind() == Kind.FORK).toList();
    prepareForks(forks, shipment, scratch);
    // A user's class may open a shipped file through Hadoop's cache, or keep static state.
    if (SharedProperties.isFast(job) && !SharedProperties.namesUsersClass(job)) {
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

  /**
   * Where the site files turn Kerberos on, Hadoop's reducers read map output only through its
   * native library, which the launcher does not bring. So a job on local files runs without
   * Kerberos, and others are refused.
   */
  private void avoidKerberos() throws IOException {
    if (job.getNumReduceTasks() == 0
        || !UserGroupInformation.isSecurityEnabled()
        || NativeIO.isAvailable()) {
      return;
    }
    List<org.apache.hadoop.fs.Path> paths =
        new ArrayList<>(List.of(FileInputFormat.getInputPaths(job)));
    paths.add(FileOutputFormat.getOutputPath(job));
    for (org.apache.hadoop.fs.Path path : paths) {
      if (!"file".equals(path.getFileSystem(job).getUri().getScheme())) {
        throw new JobRefusal(
            "under Kerberos, a local run that has a reducer and uses "
                + path
                + " needs Hadoop's native library: start it with 'hadoop jar', or name the folder of libhadoop.so in LD_LIBRARY_PATH");
      }
    }
    SecurityUtil.setAuthenticationMethod(AuthenticationMethod.SIMPLE, job);
    UserGroupInformation.setConfiguration(job);
  }

  /** Changes the defaults that suit the local runner badly, before the job is built. */
  public static void changeDefaults(Configuration conf, TemporaryDirectory scratch)
      throws IOException {
    // Hadoop leaves directories behind in both places.
    // They are set on the job, as MapReduce's defaults override its settings in core-site.xml.
    SharedProperties.replaceDefault(conf, "hadoop.tmp.dir", scratch.directory("hadoop").toString());
    SharedProperties.replaceDefault(
        conf, "mapreduce.jobtracker.staging.root.dir", scratch.directory("staging").toString());
    if (SharedProperties.isFast(conf)) {
      SharedProperties.replaceDefault(conf, "io.file.buffer.size", "65536");
      SharedProperties.replaceDefault(conf, "fs.file.impl", QuickLocalFileSystem.class.getName());
      // Reading the command line has put Hadoop's own in the cache.
      FileSystem.getLocal(conf).close();
      DefaultMetricsSystem.setInstance(new UnpublishedMetrics());
    }
  }

  /** Starting Hadoop's metrics loads a JMX server and a configuration library that nobody uses. */
  private static final class UnpublishedMetrics extends MetricsSystemImpl {
    @Override
    public synchronized MetricsSystem init(String prefix) {
      return this;
    }
  }

  /** Gives forked commands the locale and the directory that they expect. */
  private void prepareForks(List<PhasePlan> forks, Shipment shipment, TemporaryDirectory scratch)
      throws IOException {
    // A forked sort must see the user's locale, and not the one that the launcher set.
    String users = ProcessEnvironment.read().getOrDefault("LC_ALL", "");
    if (!forks.isEmpty() && !users.equals(System.getenv().getOrDefault("LC_ALL", ""))) {
      SharedProperties.addCommandVariables(job, "LC_ALL=" + users);
    }
    if (!workDirectory.path().equals(Path.of("").toAbsolutePath())) {
      for (PhasePlan fork : forks) {
        forkInWorkDirectory(fork, shipment, scratch);
      }
    }
  }

  /** Streaming always forks in the JVM's directory, so a launcher changes to the right one. */
  private void forkInWorkDirectory(PhasePlan fork, Shipment shipment, TemporaryDirectory scratch)
      throws IOException {
    List<String> words = new ArrayList<>(StreamingWords.split(fork.what()));
    if (words.isEmpty()) {
      throw new JobRefusal("-" + fork.phase().role() + " needs a command");
    }
    Path program = shipment.locate(words.get(0));
    if (Files.isRegularFile(program)) {
      words.set(0, program.toString());
    }
    Path launcher = scratch.directory("launchers").resolve(fork.phase().role());
    String directory = ShellWords.quote(workDirectory.path().toString());
    words.replaceAll(ShellWords::quote);
    Files.writeString(launcher, "cd " + directory + " && exec " + String.join(" ", words) + "\n");
    job.set(fork.phase().commandSetting(), URLEncoder.encode("/bin/sh '" + launcher + "'", UTF_8));
  }
}
