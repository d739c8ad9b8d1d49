package io.mrawk.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs a grammar's programs in mrawk and another awk, and reports each difference cut down. */
record Trials(String awk, Grammar grammar, Path directory) {
  private static final int TRIALS = Integer.getInteger("differential.trials", 100);
  private static final long SEED = Long.getLong("differential.seed", 1);
  private static final int MOST_REPORTS = 20;
  private static final Pattern CLAMPED =
      Pattern.compile("(?i)2147483647|4294967295|ffffffff|37777777777");
  private static final Pattern LONG_NUMBER = Pattern.compile("(?<![.\\d])[1-9]\\d{9,}(?![.\\d])");

  void assertAgreement(String programRule, String inputRule) throws Exception {
    Random random = new Random(SEED);
    List<String> reports = new ArrayList<>();
    int completed = 0;
    for (int i = 0; i < TRIALS && reports.size() < MOST_REPORTS; i++) {
      String program = grammar.generate(programRule, random);
      String input = grammar.generate(inputRule, random);
      Trial trial = new Trial(awk, program, input, i % 3 == 0 ? "C" : "C.UTF-8");
      Optional<String> expected = trial.inOtherAwk(directory);
      if (expected.isEmpty()) {
        continue;
      }
      String actual = trial.inMrawk();
      if (differs(expected, actual)) {
        reports.add(report(shrink(trial)));
      } else if (agree(expected.get(), actual) && !actual.endsWith(Trial.FAILED)) {
        completed++;
      }
    }
    assertThat(String.join("", reports)).as("differences with seed %d", SEED).isEmpty();
    assertThat(completed).as("programs that ran to their end").isGreaterThan(TRIALS * 3 / 4);
  }

  /** Where mawk gives up on a program, mrawk may go on. */
  private boolean differs(Optional<String> expected, String actual) {
    return expected.isPresent()
        && !agree(expected.get(), actual)
        && !(awk.equals("mawk")
            && (actual.equals(Trial.FORKED) || expected.get().endsWith(Trial.FAILED)));
  }

  /** A line in which mawk may have lost digits past 32 bits counts as equal. */
  private boolean agree(String expected, String actual) {
    String[] theirs = expected.split("\n", -1);
    String[] ours = actual.split("\n", -1);
    return theirs.length == ours.length
        && IntStream.range(0, ours.length)
            .allMatch(
                i ->
                    theirs[i].equals(ours[i])
                        || (awk.equals("mawk") && isPast32Bits(theirs[i], ours[i])));
  }

  private static boolean isPast32Bits(String theirs, String ours) {
    return CLAMPED.matcher(theirs).find() || LONG_NUMBER.matcher(ours).find();
  }

  private Trial shrink(Trial trial) throws Exception {
    Trial shorter = fewestLines(trial.program(), trial::withProgram);
    shorter = fewestLines(shorter.input(), shorter::withInput);
    return fewestLines(shorter.program(), shorter::withProgram);
  }

  /** Drops each line that the difference does not need. */
  private Trial fewestLines(String text, Function<String, Trial> trialOf) throws Exception {
    List<String> lines = new ArrayList<>(List.of(text.split("(?<=\n)")));
    for (int i = lines.size() - 1; i >= 0; i--) {
      String dropped = lines.remove(i);
      Trial smaller = trialOf.apply(String.join("", lines));
      if (!differs(smaller.inOtherAwk(directory), smaller.inMrawk())) {
        lines.add(i, dropped);
      }
    }
    return trialOf.apply(String.join("", lines));
  }

  private String report(Trial trial) throws Exception {
    return "%n--- LC_ALL=%s%n%sinput: %s%n%s:  %s%nmrawk: %s%n"
        .formatted(
            trial.locale(),
            trial.program(),
            oneLine(trial.input()),
            awk,
            oneLine(trial.inOtherAwk(directory).orElse("")),
            oneLine(trial.inMrawk()));
  }

  private static String oneLine(String text) {
    return text.replace("\n", "\\n").replace("\t", "\\t").replace("\0", "\\0");
  }
}
