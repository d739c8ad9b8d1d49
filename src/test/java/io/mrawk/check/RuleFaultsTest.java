package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.check.rule.NeverAssigned;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.ShellWords;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RuleFaultsTest {
  private static final String JOB =
      "-D mapred.reduce.task=2 -mapper \"awk '{ total++; print totl }'\" -reducer cat";

  private static final class Throwing extends ScriptRule {
    private final Throwable failure;

    Throwing(Throwable failure) {
      this.failure = failure;
    }

    @Override
    protected void check() {
      if (failure instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) failure;
    }
  }

  private static final class Misplaced extends ScriptRule {
    @Override
    protected void check() {
      Span beyond = new Span(subject.facts.parsed().sources().get(0), 900, 901);
      report.accept(Problem.warning(beyond, "AWK2005", "lost", "none"));
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(
            new Throwing(new IllegalStateException("one\n\tat two")),
            "Throwing: java.lang.IllegalStateException: one"),
        arguments(new Throwing(new StackOverflowError()), "Throwing: java.lang.StackOverflowError"),
        arguments(new Throwing(new AssertionError()), "Throwing: java.lang.AssertionError"),
        arguments(
            new Throwing(new OutOfMemoryError()),
            "Throwing: out of memory; give Java more with -Xmx"),
        arguments(
            new Misplaced(),
            "Misplaced: java.lang.IllegalArgumentException: its finding has no place in the script"));
  }

  private static List<String> warnings(String job, ScriptRule faulty) {
    return JobChecker.warnings(
        ShellWords.split(job), Path.of(""), Map.of(), List.of(() -> faulty, NeverAssigned::new));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void faults(ScriptRule faulty, String reason) {
    assertThat(warnings(JOB, faulty))
        .satisfiesExactly(
            first -> assertThat(first).contains("[AWK3001]"),
            second ->
                assertThat(second)
                    .isEqualTo(
                        "<mapper>:1:1: warning: findings may be missing, as the checker failed in"
                            + " the rule %s [AWK9001]",
                        reason),
            third -> assertThat(third).contains("'totl' is read but never assigned"));
  }

  @Test
  void aFaultCanBeIgnored() {
    assertThat(warnings("-D mrawk.check.ignore=AWK9001 " + JOB, new Misplaced()))
        .hasSize(2)
        .noneMatch(warning -> warning.contains("[AWK9001]"));
  }

  @Test
  void aFaultOutsideTheRulesDoesNotStopAJobEither() {
    assertThat(JobChecker.warnings(Arrays.asList("-mapper", null), Path.of(""), Map.of()))
        .singleElement()
        .asString()
        .startsWith("mrawk: warning: findings may be missing, as the checker failed in reading")
        .hasLineCount(1);
  }
}
