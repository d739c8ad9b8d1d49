package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import io.mrawk.FileLocator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadRecordsTest {
  private final List<String> setAside = new ArrayList<>();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();

  private AwkRun allowing(int allowance, String script, String input) {
    return run(script)
        .input(input)
        .output(output)
        .errors(output)
        .lineBuffered()
        .allowBadRecords(
            allowance,
            bad ->
                setAside.add(
                    bad.recordNumber()
                        + "@"
                        + bad.inputOffset()
                        + " "
                        + new String(bad.record(), UTF_8)));
  }

  @Test
  void aBadRecordPrintsNothingAndKeepsWhatItAssigned() {
    String script =
        "{ before++; print $1; print \"log\" > \"/dev/stderr\"; $2 = 6 / $1; after++ } END { print before, after, NR }";
    allowing(2, script, "2 a\n0 b\n3 c\n0 d\n").execute();
    assertThat(output.toString(UTF_8)).isEqualTo("2\nlog\n3\nlog\n4 2 4\n");
    assertThat(setAside).containsExactly("2@4 0 b", "4@12 0 d");
  }

  @Test
  void nothingOfItReachesAFile(@TempDir Path directory) throws IOException {
    allowing(1, "{ printf \"%99999s\\n\", $1 > \"f\"; x = 1 / $1 }", "1\n0\n2\n")
        .allowFiles(FileLocator.in(directory))
        .execute();
    assertThat(Files.readAllLines(directory.resolve("f")))
        .map(String::strip)
        .containsExactly("1", "2");
  }

  @Test
  void aRowThatDoesNotFitItsHeaderCostsNoOther() {
    allowing(2, "{ print $\"n\" }", "a,n\n\"x,1\n\"y\",2\nz\nw,4\n").csv().header().execute();
    assertThat(output.toString(UTF_8)).isEqualTo("2\n4\n");
    assertThat(setAside).containsExactly("1@4 \"x,1", "3@15 z");
  }

  @Test
  void norDoesBrokenJson() {
    allowing(1, "{ print $\"n\" }", "{\"n\":\n{\"n\":3}\n{\"n\":4}\n").jsonLines().execute();
    assertThat(output.toString(UTF_8)).isEqualTo("3\n4\n");
    assertThat(setAside).containsExactly("1@0 {\"n\":");
  }

  @Test
  void aRowWhoseQuoteIsNeverClosedTakesNoOtherWithIt() {
    allowing(1, "{ print NR, $2 }", "a,1\n\"b,2\nc,3\n").csv().execute();
    assertThat(output.toString(UTF_8)).isEqualTo("1 1\n3 3\n");
    assertThat(setAside).containsExactly("2@4 \"b,2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { x = 1 / $1 }                     => one bad record more than the 1 allowed
      { print; fflush(); x = 1 / $1 }    => some of its output has been flushed
      { getline; x = 1 / $1 }            => the script has read on
      END { x = 1 / $1 }                 => division by zero
      ENDFILE { x = 1 / $1 }             => division by zero
      """)
  void otherErrorsEndTheRun(String script, String message) {
    assertThat(failure(allowing(1, script, "0\n0\n"))).hasMessageContaining(message);
    assertThat(setAside).hasSize(message.contains("allowed") ? 1 : 0);
  }
}
