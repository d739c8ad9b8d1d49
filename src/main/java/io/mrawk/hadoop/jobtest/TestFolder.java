package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.host.Locator;
import io.mrawk.job.ShellWords;
import io.mrawk.profile.Coverage;
import io.mrawk.profile.Profile;
import io.mrawk.runtime.stream.FileAccess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One test: a command line, and files that say what should come of it.
 *
 * @param records whether to write those files, in place of comparing with them
 * @param coverage what takes the counts of the test's scripts, if anything
 */
record TestFolder(String name, Path path, boolean records, @Nullable Coverage coverage) {
  static final String COMMAND = "command";
  static final String EXPECTED = "expected";
  static final String EXPECTED_ERROR = "expected-error";
  private static final int LOG_LINES_SHOWN = 30;

  /**
   * The tests at or below a directory. A test's own folders hold its data, and are not searched.
   */
  static List<Path> under(Path directory) throws IOException {
    if (Files.isRegularFile(directory.resolve(COMMAND))) {
      return List.of(directory);
    }
    List<Path> folders = new ArrayList<>();
    for (Path entry : FileAccess.entries(directory)) {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
          && !entry.getFileName().toString().startsWith(".")) {
        folders.addAll(under(entry));
      }
    }
    return folders;
  }

  Path file(String within) {
    return path.resolve(within);
  }

  boolean has(String within) {
    return Files.exists(file(within));
  }

  TestResult run() throws InterruptedException {
    long start = System.nanoTime();
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    List<String> faults;
    try {
      List<String> words = words();
      String first = words.isEmpty() ? "" : words.get(0);
      if (first.endsWith("mrawk") && words.indexOf("stream") == 1) {
        faults = new JobTest(this, log).run(words.subList(2, words.size()));
      } else if (first.startsWith("-")) {
        faults = new JobTest(this, log).run(words);
      } else if (first.matches("(.*/)?(mr|g|m|n)?awk")) {
        faults = new AwkTest(this, log).run(words);
      } else {
        throw new IOException(
            file(COMMAND)
                + " must hold a job's options, such as -mapper 'awk -f map.awk', or a command that starts with awk");
      }
    } catch (IOException e) {
      faults = List.of(TestFiles.describe(e));
    }
    return new TestResult(name, faults, text(log), (System.nanoTime() - start) / 1e9);
  }

  private List<String> words() throws IOException {
    try {
      return ShellWords.split(String.join("\n", TestFiles.lines(file(COMMAND))) + "\n");
    } catch (IllegalArgumentException e) {
      throw new IOException(file(COMMAND) + " " + e.getMessage(), e);
    }
  }

  /** What takes the profiles of scripts that are found so, or null if no coverage is wanted. */
  @Nullable Consumer<Profile> profiles(Locator scripts) {
    return coverage == null ? null : profile -> coverage.add(profile, scripts);
  }

  /** A fault for the first line of {@code expected-error} that the log lacks. */
  List<String> compareError(String subject, ByteArrayOutputStream log) throws IOException {
    for (String line : TestFiles.lines(file(EXPECTED_ERROR))) {
      if (!text(log).contains(line.trim())) {
        return withLog(subject + " without the words '" + line.trim() + "'", log);
      }
    }
    return List.of();
  }

  static List<String> withLog(String fault, ByteArrayOutputStream log) {
    List<String> all = text(log).lines().toList();
    List<String> lines = new ArrayList<>(List.of(fault));
    all.stream()
        .skip(Math.max(0, all.size() - LOG_LINES_SHOWN))
        .forEach(line -> lines.add("  " + line));
    return lines;
  }

  private static String text(ByteArrayOutputStream log) {
    return new String(log.toByteArray(), UTF_8);
  }
}
