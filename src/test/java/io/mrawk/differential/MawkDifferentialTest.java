package io.mrawk.differential;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrawk.InstalledAwks;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** As {@link GawkDifferentialTest}, for --mawk against mawk, with the same system properties. */
class MawkDifferentialTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "expression-program, table",
    "statement-program, table",
    "array-program, table",
    "field-program, ragged-text",
    "record-program, ragged-text",
    "format-program, table",
    "regex-program, subjects",
    "number-program, number-lines"
  })
  void agreesWithMawk(String programRule, String inputRule, @TempDir Path directory)
      throws Exception {
    assumeTrue(InstalledAwks.hasMawk(), "mawk 1.3.4 20200120 on the PATH");
    Grammar grammar =
        new Grammar("programs.txt", "records.txt", "formats.txt", "regexes.txt", "mawk.txt");
    new Trials("mawk", grammar, directory).assertAgreement(programRule, inputRule);
  }
}
