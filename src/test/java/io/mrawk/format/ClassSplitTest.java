package io.mrawk.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.TestRuns;
import io.mrawk.eval.Optimization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A class as FS is split by blocks, and must give the fields that a search for each match does. */
class ClassSplitTest {
  private static final List<String> PIECES =
      List.of("a", "bcd", "e".repeat(61), " ", ",", ", ,", " ".repeat(63), "7");

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"[ ,]", "[ ,]+", "[^a-z]", "[^a-z]+", "[,\u00e9]+"})
  void givesTheFieldsOfTheGeneralSearch(String separator) {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder();
    for (int line = 0; line < 3000; line++) {
      for (int left = random.nextInt(30); left > 0; left--) {
        lines.append(
            random.nextInt(60) == 0 ? "\u00e9" : PIECES.get(random.nextInt(PIECES.size())));
      }
      lines.append('\n');
    }
    // The first two fields are found before the rest, so splitting stops and goes on.
    String script = "{ print $2; for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }";
    TestRuns.Outcome byBlocks = run(separator, script, lines);
    assertThat(byBlocks.output()).hasLineCount(6000);
    assertThat(byBlocks).isEqualTo(run(separator + "|never", script, lines));
  }

  private TestRuns.Outcome run(String separator, String script, CharSequence lines) {
    return TestRuns.run(
        List.of("-F", separator, script),
        lines.toString().getBytes(UTF_8),
        directory,
        Map.of(),
        Optimization.ADAPTIVE);
  }
}
