package io.mrawk.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs generated programs here and in gawk 5.2, and compares what they print and how they end.
 *
 * <p>The system properties are {@code differential.trials} for the number of programs of each kind,
 * {@code differential.seed}, and {@code differential.required}, which makes a missing gawk a
 * failure and not a reason to skip. The grammars steer around the documented differences.
 */
class GawkDifferentialTest {
  private static final int TRIALS = Integer.getInteger("differential.trials", 100);
  private static final long SEED = Long.getLong("differential.seed", 1);
  private static final int MOST_REPORTS = 20;

  @TempDir static Path directory;

  private static Grammar grammar;

  @BeforeAll
  static void needsGawk() throws IOException, InterruptedException {
    grammar = new Grammar("programs.txt", "records.txt", "formats.txt", "regexes.txt");
    String probe = "BEGIN { printf \"%.4s %d \", PROCINFO[\"version\"], length(\"é\") }";
    boolean usable;
    try {
      usable = new Trial(probe, "", "C.UTF-8").inGawk(directory).orElse("").startsWith("5.2. 1 ");
    } catch (IOException notInstalled) {
      usable = false;
    }
    String need = "gawk 5.2 on the PATH, and the locale C.UTF-8";
    if (Boolean.getBoolean("differential.required")) {
      assertThat(usable).as(need).isTrue();
    }
    assumeTrue(usable, need);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "expression-program, table",
    "statement-program, table",
    "array-program, table",
    "field-program, ragged-text",
    "record-program, ragged-text",
    "format-program, table",
    "regex-program, subjects"
  })
  void agreesWithGawk(String programRule, String inputRule) throws Exception {
    Random random = new Random(SEED);
    List<String> reports = new ArrayList<>();
    int completed = 0;
    for (int i = 0; i < TRIALS && reports.size() < MOST_REPORTS; i++) {
      String program = grammar.generate(programRule, random);
      Trial trial =
          new Trial(program, grammar.generate(inputRule, random), i % 3 == 0 ? "C" : "C.UTF-8");
      Optional<String> expected = trial.inGawk(directory);
      if (expected.isPresent() && !expected.get().equals(trial.inMrawk())) {
        reports.add(report(shrink(trial)));
      } else if (expected.isPresent() && !expected.get().endsWith(Trial.FAILED)) {
        completed++;
      }
    }
    assertThat(String.join("", reports)).as("differences with seed %d", SEED).isEmpty();
    assertThat(completed).as("programs that ran to their end").isGreaterThan(TRIALS * 3 / 4);
  }

  private static Trial shrink(Trial trial) throws Exception {
    String locale = trial.locale();
    String program = fewestLines(trial.program(), text -> new Trial(text, trial.input(), locale));
    String input = fewestLines(trial.input(), text -> new Trial(program, text, locale));
    return new Trial(fewestLines(program, text -> new Trial(text, input, locale)), input, locale);
  }

  /** Drops each line that the difference does not need. */
  private static String fewestLines(String text, Function<String, Trial> trialOf) throws Exception {
    List<String> lines = new ArrayList<>(List.of(text.split("(?<=\n)")));
    for (int i = lines.size() - 1; i >= 0; i--) {
      String dropped = lines.remove(i);
      Trial smaller = trialOf.apply(String.join("", lines));
      Optional<String> expected = smaller.inGawk(directory);
      if (expected.isEmpty() || expected.get().equals(smaller.inMrawk())) {
        lines.add(i, dropped);
      }
    }
    return String.join("", lines);
  }

  private static String report(Trial trial) throws Exception {
    return "%n--- LC_ALL=%s%n%sinput: %s%ngawk:  %s%nmrawk: %s%n"
        .formatted(
            trial.locale(),
            trial.program(),
            oneLine(trial.input()),
            oneLine(trial.inGawk(directory).orElse("")),
            oneLine(trial.inMrawk()));
  }

  private static String oneLine(String text) {
    return text.replace("\n", "\\n").replace("\t", "\\t").replace("\0", "\\0");
  }
}
