package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.task.context.SharedProperties;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** {@code --trace DIR}: saves both sides of the shuffle, whatever kind of task is on either. */
record Trace(Path directory) {
  static final String MAP_RUNNER = "mrawk.trace.map.runner.class";
  static final String REDUCER = "mrawk.trace.reducer.class";
  private static final String DIRECTORY = "mrawk.trace.dir";

  /** Removes the option from the command line, if it is there. */
  static @Nullable Trace takeOption(List<String> args) {
    int at = args.indexOf("--trace");
    if (at < 0) {
      return null;
    }
    if (at + 1 == args.size() || args.get(at + 1).startsWith("-")) {
      throw new JobRefusal("--trace needs a directory");
    }
    args.remove(at);
    return new Trace(Path.of(args.remove(at)).toAbsolutePath());
  }

  /** Creates the running task's file. */
  static OutputStream create(JobConf job, String side) throws IOException {
    Path file = file(Path.of(job.get(DIRECTORY)), side, job.getInt(MRJobConfig.TASK_PARTITION, 0));
    return new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW));
  }

  void install(JobConf job) throws IOException {
    if (!SharedProperties.isLocal(job)) {
      throw new JobRefusal("--trace is for local runs: add -jt local, with a sample of the input");
    }
    if (Files.exists(directory) && !isEmptyDirectory()) {
      throw new JobRefusal("--trace: " + directory + " already exists; remove it or name another");
    }
    Files.createDirectories(directory);
    job.set(DIRECTORY, directory.toString());
    // The fast paths go round the interfaces at which records are watched.
    job.setBoolean(SharedProperties.FAST, false);
    job.set(MAP_RUNNER, job.getMapRunnerClass().getName());
    job.setMapRunnerClass(TracingMapRunner.class);
    job.set(REDUCER, job.getReducerClass().getName());
    job.setReducerClass(TracingReducer.class);
  }

  /** Prints each partition's size, so that skew shows. */
  void summarize(JobConf job) throws IOException {
    Terminal.say("trace: " + directory);
    for (int partition = 0; partition < job.getNumReduceTasks(); partition++) {
      Path file = file(directory, "reduce", partition);
      if (Files.exists(file)) {
        try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
          Terminal.say("partition " + partition + ": " + lines.count() + " records");
        }
      }
    }
  }

  private boolean isEmptyDirectory() {
    String[] names = directory.toFile().list();
    return names != null && names.length == 0;
  }

  private static Path file(Path directory, String side, int task) {
    return directory.resolve("%s-%05d".formatted(side, task));
  }
}
