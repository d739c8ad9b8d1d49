package io.mrawk.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsoTimeTest {
  private static AwkRun run(String arguments, String text) {
    String script =
        "BEGIN { ENVIRON[\"TZ\"] = \"Europe/Paris\"; OFMT = \"%.3f\" } { print from_iso8601(";
    return Scripts.run(script + arguments + ") }").input(text + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1969-12-31T23:59:59Z            | -1
          1969-12-31T23:59:59.25Z         | -0.750
          1970-01-02                      | 82800
          19700102Z                       | 86400
          2024-07-01 12:00                | 1719828000
          2024-02-29T12:00:00,5+05:30     | 1709188200.500
          20240229T120000-0800            | 1709236800
          2024-02-29 12:00:00 +01         | 1709204400
          1970-01-01T24:00:00Z            | 86400
          1970-01-01t23:59:60z            | 86400
          """)
  void givesSeconds(String text, String seconds) {
    assertThat(Scripts.output(run("$0", text))).isEqualTo(seconds + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "soon",
        "2023-02-29",
        "2024-13-01",
        "2024-00-10",
        "2024-0101",
        "1719828000",
        "2024-01-01T",
        "2024-01-01T24:01",
        "2024-01-01T10:60",
        "2024-01-01 10:00 PM",
        "2024-01-01T10:00:00.",
        "2024-01-01T10:00+"
      })
  void otherTextIsNoTime(String text) {
    assertThat(Scripts.failure(run("$0", text))).hasMessageContaining("is not an ISO 8601 time");
    assertThat(Scripts.output(run("$0, \"none\"", text))).isEqualTo("none\n");
  }
}
