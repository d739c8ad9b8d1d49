package io.mrawk.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.TestRuns;
import io.mrawk.eval.Optimization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random tables, whose quotes, delimiters and line ends fall on every edge of the scanner's blocks.
 */
class CsvRowsTest {
  private static final List<String> PIECES =
      List.of("a", "bcdefgh", "0123456789012345678", " ", "\u00e9", "\u00ac\u00a2");
  private static final List<String> ONLY_IN_QUOTES = List.of("\"", "\"", ",", ";", "\t", "\n");
  private static final String SHOW =
      "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }";

  @TempDir private Path directory;

  private final Random random = new Random(1);

  private String value(boolean isQuoted) {
    StringBuilder value = new StringBuilder();
    for (int left = random.nextInt(7); left > 0; left--) {
      List<String> from = isQuoted && random.nextInt(3) == 0 ? ONLY_IN_QUOTES : PIECES;
      value.append(from.get(random.nextInt(from.size())));
    }
    // A quote within a value that has none around it is text, and so is a form feed.
    return value + (random.nextInt(50) > 0 ? "" : random.nextBoolean() ? "5\" disk" : "\f");
  }

  @ParameterizedTest
  @CsvSource({"44, false", "44, true", "59, false", "9, true"})
  void everyValueIsReadAsItWasWritten(int delimiter, boolean hasReturns) {
    StringBuilder table = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    for (int row = 0; row < 3000; row++) {
      for (int left = 2 + random.nextInt(row % 100 == 0 ? 90 : 9); left > 0; left--) {
        boolean isQuoted = random.nextInt(3) == 0;
        String value = value(isQuoted);
        table.append(isQuoted ? '"' + value.replace("\"", "\"\"") + '"' : value);
        table.append(left > 1 ? Character.toString(delimiter) : hasReturns ? "\r\n" : "\n");
        expected.append('[').append(value).append(left > 1 ? "]" : "]\n");
      }
    }
    TestRuns.Outcome outcome =
        TestRuns.run(
            List.of("--csv", "-F", Character.toString(delimiter), SHOW),
            table.toString().getBytes(ISO_8859_1),
            directory,
            Map.of(),
            Optimization.ADAPTIVE);
    assertThat(outcome).isEqualTo(new TestRuns.Outcome(expected.toString(), "", 0));
  }
}
