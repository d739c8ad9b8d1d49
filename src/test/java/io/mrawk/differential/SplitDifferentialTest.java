package io.mrawk.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.run.CompiledScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs generated scripts on one thread, on several, and as a job's tasks, and compares all that
 * they give. The system properties are {@code differential.trials} and {@code differential.seed}.
 */
class SplitDifferentialTest {
  private static final int TRIALS = Integer.getInteger("differential.trials", 100);
  private static final long SEED = Long.getLong("differential.seed", 1);

  /** A task fails, and says so, if it cannot do what one thread would. */
  private static final String TASK_GIVES_UP =
      "(?s).*(would add a key|cannot tell where|may hold only for a file).*";

  /** A job sums fractions split by split, so such a sum may differ in its last bits. */
  private static final String SUMS_FIELDS = "(?s).*\\nBEGIN.*([-+]= |\\$2 \\+ s|\\+ \\$2|add\\().*";

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "inexact-rows, -b, false",
    "exact-rows, -b, true",
    "exact-rows, --mawk, true",
    "csv-rows, --csv --header, true",
    "csv-rows, --csv --csv-output --print-header, true"
  })
  void splittingChangesNothing(
      String rows, String options, boolean isExact, @TempDir Path directory) throws IOException {
    Grammar grammar = new Grammar("splitting.txt");
    Random random = new Random(SEED + rows.length() + options.length());
    int split = 0;
    int jobs = 0;
    for (int i = 0; i < TRIALS; i++) {
      List<Path> files = writeFiles(grammar, rows, random, directory);
      String kind = i % 2 == 0 ? "splitting-program" : "carried-program";
      String program =
          grammar.generate(options.contains("--print-header") ? "table-program" : kind, random);
      SplitTrial trial =
          new SplitTrial(
              List.of(options.split(" ")),
              options.equals("--mawk") ? forMawk(program) : program,
              files);
      CompiledScript compiled = trial.compile();
      SplitTrial.Result expected = checkOnThreads(trial, compiled, random);
      split += compiled.plan(Way.THREADS, false).obstacle() == null ? 1 : 0;
      boolean hasTable =
          random.nextInt(3) == 0 || compiled.plan(Way.ONE_REDUCER, false).obstacle() != null;
      boolean isComparable = isExact || !program.matches(SUMS_FIELDS);
      if (isComparable && compiled.plan(Way.ONE_REDUCER, hasTable).obstacle() == null) {
        SplitTrial.Result job = trial.asJob(compiled, hasTable, 5 + random.nextInt(200), 0);
        jobs += agreesAsJob(trial, job, expected) ? 1 : 0;
      }
    }
    System.out.printf(
        "%s %s: %d scripts, %d split, %d ran as jobs%n", rows, options, TRIALS, split, jobs);
    assertThat(split).as("scripts that split").isGreaterThanOrEqualTo(TRIALS * 3 / 4);
    assertThat(jobs).as("scripts that ran as jobs").isGreaterThanOrEqualTo(TRIALS / 3);
  }

  @Test
  void keyedScriptsGiveTheSameLinesOnSeveralReducers(@TempDir Path directory) throws IOException {
    Grammar grammar = new Grammar("keyed.txt");
    Random random = new Random(SEED);
    int byKey = 0;
    for (int i = 0; i < TRIALS; i++) {
      boolean isKeyed = i % 5 != 0;
      String program =
          grammar
              .generate(isKeyed ? "keyed-program" : "nearly-keyed-program", random)
              .replace("KEY", grammar.generate("key", random));
      SplitTrial trial =
          new SplitTrial(List.of("-b"), program, writeFiles(grammar, "rows", random, directory));
      CompiledScript compiled = trial.compile();
      SplitTrial.Result expected = checkOnThreads(trial, compiled, random);
      assertThat(expected.ending()).as(trial.describe()).isEqualTo("exit 0");
      if (compiled.plan(Way.ONE_REDUCER, false).obstacle() == null) {
        agreesAsJob(trial, trial.asJob(compiled, false, 5 + random.nextInt(200), 0), expected);
      }
      if (compiled.plan(Way.BY_KEY, false).obstacle() == null) {
        SplitTrial.Result job =
            trial.asJob(compiled, false, 5 + random.nextInt(200), 1 + random.nextInt(4));
        byKey += agreesAsJob(trial, job.sorted(), expected.sorted()) ? 1 : 0;
      }
    }
    System.out.printf("%d keyed scripts, %d ran by key%n", TRIALS, byKey);
    assertThat(byKey).as("scripts that ran by key").isGreaterThanOrEqualTo(TRIALS / 3);
  }

  private static List<Path> writeFiles(Grammar grammar, String rows, Random random, Path directory)
      throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : List.of("file0", "file1")) {
      String text = grammar.generate(random.nextInt(12) == 0 ? "no-" + rows : rows, random);
      files.add(Files.writeString(directory.resolve(name), text));
    }
    return files;
  }

  /** Returns what one thread gives, after checking that several give the same. */
  private static SplitTrial.Result checkOnThreads(
      SplitTrial trial, CompiledScript compiled, Random random) throws IOException {
    SplitTrial.Result expected = trial.onThreads(compiled, 1, 1);
    assertThat(trial.onThreads(compiled, 2 + random.nextInt(3), 1 + random.nextInt(24)))
        .as(trial.describe())
        .isEqualTo(expected);
    return expected;
  }

  /** False if both have failed, or the job has said that it cannot go on. */
  private static boolean agreesAsJob(
      SplitTrial trial, SplitTrial.Result job, SplitTrial.Result expected) throws IOException {
    if (!job.ending().startsWith("exit")
        && (!expected.ending().startsWith("exit") || job.ending().matches(TASK_GIVES_UP))) {
      return false;
    }
    assertThat(job).as("as a job: " + trial.describe()).isEqualTo(expected);
    return true;
  }

  /** Without what mawk lacks, and without rand(), which it seeds from the clock. */
  private static String forMawk(String program) {
    return program
        .replaceAll("typeof\\(\\w\\)", "\"\"")
        .replace("isarray(t[k])", "0")
        .replaceAll("from_json\\(.*?, r\\)|to_json\\(r\\)", "length")
        .replace("][", ", ")
        .replaceAll("\\(L\\[[^]]*]\\)", "(L)")
        .replace("IGNORECASE", "unused")
        .replace("srand(NR); ", "")
        .replace("rand()", "(NR % 7 / 8)")
        .replaceAll("switch [^}]*}", "print");
  }
}
