package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.driver.StreamCommand;
import io.mrawk.job.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.VersionInfo;

/** Runs {@code mrawk stream} in this JVM, as if from a directory. Text stands for its bytes. */
final class LocalJobs {
  static final boolean IS_BEFORE_HADOOP_3 = VersionInfo.getVersion().startsWith("2.");

  private final Path directory;
  private int jobs;

  LocalJobs(Path directory) {
    this.directory = directory;
  }

  LocalJobs file(String name, String bytes) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, bytes, ISO_8859_1);
    return this;
  }

  String read(String name) throws IOException {
    return Files.readString(directory.resolve(name), ISO_8859_1);
  }

  /** Runs a command line that is quoted as for a shell, and lacks {@code -output}. */
  JobResult run(String commandLine) throws IOException {
    String output = "out" + ++jobs;
    List<String> args = new ArrayList<>(ShellWords.split(commandLine + " -output " + output));
    int shipped = args.indexOf("-file") + 1;
    if (shipped > 0 && IS_BEFORE_HADOOP_3) {
      // That Streaming looks for the file in the process's true directory.
      args.set(shipped, directory.resolve(args.get(shipped)).toString());
    }
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream terminal = System.err;
    // Hadoop's local file system takes its working directory from the property.
    String home = System.setProperty("user.dir", directory.toString());
    try {
      FileSystem.closeAll();
      System.setErr(new PrintStream(log, true, UTF_8));
      int status = new StreamCommand().applyAsInt(args);
      return new JobResult(status, log.toString(UTF_8), directory.resolve(output));
    } finally {
      System.setErr(terminal);
      System.setProperty("user.dir", home);
      FileSystem.closeAll();
    }
  }
}
