package io.mrawk.hadoop.jobtest;

import io.mrawk.job.ShellWords;
import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** One folder: a job's command line, and what the job should produce. */
record JobTest(String name, Path folder) {
  private static final String COMMAND = "command";
  private static final String EXPECTED = "expected";
  private static final String EXPECTED_COUNTERS = "expected-counters";
  private static final String EXPECTED_ERROR = "expected-error";
  private static final int LOG_LINES_SHOWN = 30;

  /**
   * The tests at or below a directory. A test's own folders hold its data, and are not searched.
   */
  static List<Path> foldersUnder(Path directory) throws IOException {
    if (Files.isRegularFile(directory.resolve(COMMAND))) {
      return List.of(directory);
    }
    List<Path> folders = new ArrayList<>();
    for (Path entry : FileAccess.entries(directory)) {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
          && !entry.getFileName().toString().startsWith(".")) {
        folders.addAll(foldersUnder(entry));
      }
    }
    return folders;
  }

  TestResult run(boolean records) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Path scratch = Files.createTempDirectory("mrawk-test-").toAbsolutePath();
    String log = "";
    List<String> faults;
    try {
      Path output = scratch.resolve("output");
      JobRun job = JobRun.of(arguments(output), folder.toRealPath());
      log = job.log();
      faults = judge(job, output, records);
    } catch (IOException e) {
      faults = List.of(TestFiles.describe(e));
    } finally {
      TestFiles.remove(scratch);
    }
    return new TestResult(name, faults, log, (System.nanoTime() - start) / 1e9);
  }

  private List<String> arguments(Path output) throws IOException {
    Path file = folder.resolve(COMMAND);
    List<String> words;
    try {
      words = ShellWords.split(String.join("\n", TestFiles.lines(file)) + "\n");
    } catch (IllegalArgumentException e) {
      throw new IOException(file + " " + e.getMessage(), e);
    }
    if (words.size() >= 2 && words.get(0).endsWith("mrawk") && words.get(1).equals("stream")) {
      words = words.subList(2, words.size());
    }
    if (words.isEmpty() || !words.get(0).startsWith("-")) {
      throw new IOException(file + " must hold a job's options, such as -mapper 'awk -f map.awk'");
    }
    if (words.contains("-output")) {
      throw new IOException(file + ": remove -output, as each run gets a temporary directory");
    }
    // A site's settings must not send a test to its cluster.
    List<String> args = new ArrayList<>(List.of("-jt", "local", "-fs", "file:///"));
    for (String word : words) {
      // Hadoop looks for this one file in the process's true directory.
      boolean isSettingsFile = args.get(args.size() - 1).equals("-conf");
      args.add(isSettingsFile ? folder.resolve(word).toString() : word);
    }
    if (!words.contains("-input")) {
      args.addAll(List.of("-input", "input"));
    }
    args.addAll(List.of("-output", output.toString()));
    return args;
  }

  private List<String> judge(JobRun job, Path output, boolean records) throws IOException {
    if (Files.exists(folder.resolve(EXPECTED_ERROR))) {
      return compareError(job);
    }
    if (job.status() != 0) {
      return withLog("the job failed with status " + job.status(), job);
    }
    Path counters = folder.resolve(EXPECTED_COUNTERS);
    if (records) {
      recordOutput(output);
      ExpectedCounters.write(job.counters(), counters);
      return List.of();
    }
    List<String> faults = new ArrayList<>(compareOutput(output));
    if (Files.exists(counters)) {
      faults.addAll(ExpectedCounters.compare(counters, job.counters()));
    }
    return faults;
  }

  private List<String> compareError(JobRun job) throws IOException {
    if (job.status() == 0) {
      return List.of("the job succeeded, but " + EXPECTED_ERROR + " says that it should fail");
    }
    for (String line : TestFiles.lines(folder.resolve(EXPECTED_ERROR))) {
      if (!job.log().contains(line.trim())) {
        return withLog("the job failed without the words '" + line.trim() + "'", job);
      }
    }
    return List.of();
  }

  private static List<String> withLog(String fault, JobRun job) {
    List<String> log = job.log().lines().toList();
    List<String> lines = new ArrayList<>(List.of(fault));
    log.subList(Math.max(0, log.size() - LOG_LINES_SHOWN), log.size())
        .forEach(line -> lines.add("  " + line));
    return lines;
  }

  private void recordOutput(Path output) throws IOException {
    Path expected = folder.resolve(EXPECTED);
    TestFiles.remove(expected);
    for (String file : TestFiles.dataFiles(output)) {
      Files.createDirectories(expected.resolve(file).getParent());
      Files.copy(output.resolve(file), expected.resolve(file));
    }
  }

  private List<String> compareOutput(Path output) throws IOException {
    Path expected = folder.resolve(EXPECTED);
    SortedSet<String> wanted = TestFiles.dataFiles(expected);
    SortedSet<String> written = TestFiles.dataFiles(output);
    if (wanted.isEmpty() && !written.isEmpty()) {
      return List.of(
          "there is no folder '" + EXPECTED + "' with the job's files; --record makes it");
    }
    SortedSet<String> files = new TreeSet<>(wanted);
    files.addAll(written);
    List<String> faults = new ArrayList<>();
    for (String file : files) {
      boolean isWanted = wanted.contains(file);
      boolean isWritten = written.contains(file);
      List<String> difference =
          LineDifference.between(
              isWanted ? Files.readAllBytes(expected.resolve(file)) : new byte[0],
              isWritten ? Files.readAllBytes(output.resolve(file)) : new byte[0]);
      if (isWanted != isWritten) {
        faults.add(file + (isWanted ? " was not written" : " was not expected"));
      } else if (!difference.isEmpty()) {
        faults.add(file + " differs (- expected, + written)");
      }
      difference.forEach(line -> faults.add("  " + line));
    }
    return faults;
  }
}
