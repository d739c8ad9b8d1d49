package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.driver.StreamCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.Counters;

/** A job that has run in this JVM: its exit status, its standard error and its counters. */
record JobRun(int status, String log, Counters counters) {
  /** Runs a job as if from a directory. It changes the JVM's state, so no two may overlap. */
  @SuppressWarnings("JdkObsolete") // Java 8 takes only the name of a charset here.
  static JobRun of(List<String> args, Path directory) throws IOException, InterruptedException {
    // Loading the file system logs, and log4j would complain that it is not set up.
    Terminal.showHadoopLog(args.contains("-verbose"));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Counters[] counters = {new Counters()};
    PrintStream terminal = System.err;
    // Hadoop's local file system takes its working directory from the property when it is made.
    String home = System.setProperty("user.dir", directory.toString());
    int status;
    try {
      FileSystem.closeAll();
      System.setErr(new PrintStream(log, true, UTF_8.name()));
      status = new StreamCommand(reported -> counters[0] = reported).applyAsInt(args);
    } finally {
      System.setErr(terminal);
      System.setProperty("user.dir", home);
      FileSystem.closeAll();
    }
    if (status == StreamCommand.INTERRUPTED) {
      throw new InterruptedException();
    }
    return new JobRun(status, new String(log.toByteArray(), UTF_8), counters[0]);
  }
}
