package io.mrawk.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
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
  @TempDir static Path directory;

  private static Grammar grammar;

  @BeforeAll
  static void needsGawk() throws IOException, InterruptedException {
    grammar = new Grammar("programs.txt", "records.txt", "formats.txt", "regexes.txt");
    String probe = "BEGIN { printf \"%.4s %d \", PROCINFO[\"version\"], length(\"é\") }";
    boolean usable;
    try {
      usable =
          new Trial("gawk", probe, "", "C.UTF-8")
              .inOtherAwk(directory)
              .orElse("")
              .startsWith("5.2. 1 ");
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
    new Trials("gawk", grammar, directory).assertAgreement(programRule, inputRule);
  }
}
