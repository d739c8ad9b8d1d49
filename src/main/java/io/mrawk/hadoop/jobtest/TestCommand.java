package io.mrawk.hadoop.jobtest;

import io.mrawk.profile.Coverage;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Runs the tests that a command line names, and returns the exit status. */
public final class TestCommand implements ToIntFunction<List<String>> {
  private static final int FAILED = 1;
  private static final int CANNOT_RUN = 2;
  private static final String USAGE =
      """
      Usage: mrawk test [--record] [--junit FILE] [--coverage[=FILE]] DIR...
      Runs the job or the awk command in each folder under DIR that has a file named 'command'. It
      compares the output with 'expected', a job's counters with 'expected-counters', and a command's
      exit status with 'expected-status'.

        --record           write those from what each test produces
        --junit FILE       also write the results as JUnit XML
        --coverage[=FILE]  list the lines that no test ran, and write LCOV to FILE or lcov.info
      """;

  private final PrintStream out;
  private final PrintStream err;
  private final List<Path> directories = new ArrayList<>();
  private boolean records;
  private @Nullable Path report;
  private @Nullable Coverage coverage;
  private Path lcov = Path.of("lcov.info");

  public TestCommand() {
    this(System.out, System.err);
  }

  TestCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public int applyAsInt(List<String> args) {
    if (args.contains("--help") || args.contains("-h")) {
      out.print(USAGE);
      return 0;
    }
    try {
      readOptions(args.iterator());
      return run(findTests());
    } catch (IOException e) {
      err.println("mrawk test: error: " + TestFiles.describe(e));
      return CANNOT_RUN;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      err.println("mrawk test: interrupted");
      return CANNOT_RUN;
    }
  }

  private void readOptions(Iterator<String> words) throws IOException {
    while (words.hasNext()) {
      String word = words.next();
      if (word.equals("--record")) {
        records = true;
      } else if (word.equals("--junit")) {
        report = Path.of(words.hasNext() ? words.next() : "");
        if (report.toString().matches("|-.*")) {
          throw new IOException("--junit needs the name of a file");
        }
      } else if (word.matches("--coverage(=.+)?")) {
        coverage = new Coverage();
        lcov = word.contains("=") ? Path.of(word.split("=", 2)[1]) : lcov;
      } else if (word.startsWith("-")) {
        throw new IOException("there is no option " + word + "; --help lists them");
      } else {
        directories.add(Path.of(word));
      }
    }
    if (directories.isEmpty()) {
      throw new IOException("name a directory of tests; --help says what it holds");
    }
  }

  private List<TestFolder> findTests() throws IOException {
    List<TestFolder> tests = new ArrayList<>();
    for (Path directory : directories) {
      if (!Files.isDirectory(directory)) {
        throw new IOException(directory + " is not a directory");
      }
      List<Path> folders = TestFolder.under(directory);
      if (folders.isEmpty()) {
        throw new IOException("no folder under " + directory + " has a file named 'command'");
      }
      for (Path folder : folders) {
        boolean isClear = directories.size() == 1 && !folder.equals(directory);
        tests.add(
            new TestFolder(
                (isClear ? directory.relativize(folder) : folder).toString(),
                folder.toAbsolutePath(),
                records,
                coverage));
      }
    }
    return tests;
  }

  private int run(List<TestFolder> tests) throws IOException, InterruptedException {
    List<TestResult> results = new ArrayList<>();
    for (TestFolder test : tests) {
      TestResult result = test.run();
      results.add(result);
      out.println((!result.passed() ? "FAIL  " : records ? "saved " : "ok    ") + result.name());
      result.faults().forEach(line -> out.println("      " + line));
    }
    long failed = results.stream().filter(result -> !result.passed()).count();
    out.println(tests.size() + (tests.size() == 1 ? " test, " : " tests, ") + failed + " failed");
    if (report != null) {
      JunitReport.write(results, report);
    }
    if (coverage != null) {
      out.print(coverage.report(Path.of("").toRealPath()));
      TestFiles.write(lcov, coverage.lcov());
    }
    return failed == 0 ? 0 : FAILED;
  }
}
