package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.check.input.JobCommandLine;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.driver.StreamCommand;
import io.mrawk.host.Locator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.Counters;

/** Runs a test whose command is a job, and lists its faults. */
record JobTest(TestFolder folder, ByteArrayOutputStream log) {
  List<String> run(List<String> words) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("mrawk-test-").toAbsolutePath();
    try {
      Path output = scratch.resolve("output");
      Counters counters = new Counters();
      int status = submit(arguments(words, output), counters);
      if (folder.has(TestFolder.EXPECTED_ERROR)) {
        return status == 0
            ? List.of("the job succeeded, but expected-error says that it should fail")
            : folder.compareError("the job failed", log);
      }
      if (status != 0) {
        return TestFolder.withLog("the job failed with status " + status, log);
      }
      return folder.records() ? save(output, counters) : compare(output, counters);
    } finally {
      FileUtil.fullyDelete(scratch.toFile());
    }
  }

  private List<String> arguments(List<String> words, Path output) throws IOException {
    if (words.contains("-output")) {
      throw new IOException(
          folder.file(TestFolder.COMMAND)
              + ": remove -output, as each run gets a temporary directory");
    }
    // A site's settings must not send a test to its cluster.
    List<String> args = new ArrayList<>(List.of("-jt", "local", "-fs", "file:///"));
    for (String word : words) {
      // Hadoop looks for this one file in the process's true directory.
      boolean isSettingsFile = args.get(args.size() - 1).equals("-conf");
      args.add(isSettingsFile ? folder.file(word).toString() : word);
    }
    if (!words.contains("-input")) {
      args.addAll(List.of("-input", "input"));
    }
    args.addAll(List.of("-output", output.toString()));
    return args;
  }

  /** Runs the job as if from the folder. It changes the JVM's state, so no two may overlap. */
  @SuppressWarnings("JdkObsolete") // Java 8 takes only the name of a charset here.
  private int submit(List<String> args, Counters counters)
      throws IOException, InterruptedException {
    // Loading the file system logs, and log4j would complain that it is not set up.
    Terminal.showHadoopLog(args.contains("-verbose"));
    Path directory = folder.path().toRealPath();
    Locator shipped = name -> new JobCommandLine(args, directory).files.locate(name);
    PrintStream terminal = System.err;
    // Hadoop's local file system takes its working directory from the property when it is made.
    String home = System.setProperty("user.dir", directory.toString());
    try {
      FileSystem.closeAll();
      System.setErr(new PrintStream(log, true, UTF_8.name()));
      int status =
          new StreamCommand(counters::incrAllCounters, folder.profiles(shipped)).applyAsInt(args);
      if (status == StreamCommand.INTERRUPTED) {
        throw new InterruptedException();
      }
      return status;
    } finally {
      System.setErr(terminal);
      System.setProperty("user.dir", home);
      FileSystem.closeAll();
    }
  }

  private List<String> save(Path output, Counters counters) throws IOException {
    Path expected = folder.file(TestFolder.EXPECTED);
    FileUtil.fullyDelete(expected.toFile());
    for (String file : TestFiles.dataFiles(output)) {
      Files.createDirectories(expected.resolve(file).getParent());
      Files.copy(output.resolve(file), expected.resolve(file));
    }
    ExpectedCounters.write(counters, folder.file(ExpectedCounters.FILE));
    return List.of();
  }

  private List<String> compare(Path output, Counters counters) throws IOException {
    List<String> faults = new ArrayList<>(compare(folder.file(TestFolder.EXPECTED), output));
    if (folder.has(ExpectedCounters.FILE)) {
      faults.addAll(ExpectedCounters.compare(folder.file(ExpectedCounters.FILE), counters));
    }
    return faults;
  }

  private static List<String> compare(Path expected, Path output) throws IOException {
    SortedSet<String> wanted = TestFiles.dataFiles(expected);
    SortedSet<String> written = TestFiles.dataFiles(output);
    if (wanted.isEmpty() && !written.isEmpty()) {
      return List.of("there is no folder 'expected' with the job's files; --record makes it");
    }
    SortedSet<String> files = new TreeSet<>(wanted);
    files.addAll(written);
    List<String> faults = new ArrayList<>();
    for (String file : files) {
      byte[] before =
          wanted.contains(file) ? Files.readAllBytes(expected.resolve(file)) : new byte[0];
      byte[] now = written.contains(file) ? Files.readAllBytes(output.resolve(file)) : new byte[0];
      if (wanted.contains(file) && written.contains(file)) {
        faults.addAll(LineDifference.of(file, before, now));
      } else {
        faults.add(file + (wanted.contains(file) ? " was not written" : " was not expected"));
        LineDifference.between(before, now).forEach(line -> faults.add("  " + line));
      }
    }
    return faults;
  }
}
