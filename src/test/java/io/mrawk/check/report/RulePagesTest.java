package io.mrawk.check.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.JobChecker;
import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.job.ShellWords;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples in docs/rules.md: on each page the first must fire and the second be quiet. */
public class RulePagesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```\\w+\n(.*?)```");

  /** The limits have no example that fits a page, and a fault in a rule has none at all. */
  static Stream<String> codes() {
    return RulePages.codes().stream()
        .filter(code -> !Set.of(ErrorCodes.LIMIT, "AWK9001").contains(code));
  }

  @ParameterizedTest
  @MethodSource("codes")
  void theExampleFiresAndItsRepairIsQuiet(String code, @TempDir Path directory) {
    List<String> examples =
        EXAMPLE
            .matcher(RulePages.page(code).orElseThrow())
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(examples).hasSize(2);
    assertThat(check(examples.get(0), directory)).map(Problem::code).containsExactly(code);
    assertThat(check(examples.get(1), directory)).map(Problem::render).isEmpty();
  }

  @Test
  void everyCodeInTheSourceHasAPage() throws IOException {
    Set<String> used = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Pattern.compile("AWK\\d{4}")
            .matcher(Files.readString(file))
            .results()
            .forEach(code -> used.add(code.group()));
      }
    }
    assertThat(RulePages.codes()).containsExactlyElementsOf(used);
  }

  private static List<Problem> check(String example, Path directory) {
    String command = "mrawk check --job ";
    if (example.startsWith(command)) {
      List<String> words =
          ShellWords.split(example.substring(command.length()).replace("\\\n", ""));
      return JobChecker.check(words, directory, CheckOptions.DEFAULT);
    }
    CheckOptions options = new CheckOptions(example.contains("--posix"), false, null, Set.of());
    return new Project(List.of())
        .check(Scripts.source(example), Scripts.NO_INCLUDES, options)
        .problems();
  }
}
