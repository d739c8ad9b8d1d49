package io.mrawk.check.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SarifTest {
  private static JsonElement run(String file, String message) {
    Span span = new Span(new SourceFile(file, "{ print x }\n".getBytes(UTF_8)), 8, 9);
    List<Problem> problems = List.of(Problem.error(span, "AWK1001", message, null));
    return at(JsonParser.parseString(ReportFormat.SARIF.render(problems, List.of())), "runs/0");
  }

  private static JsonElement at(JsonElement root, String path) {
    JsonElement element = root;
    for (String step : path.split("/")) {
      element =
          element.isJsonArray()
              ? element.getAsJsonArray().get(Integer.parseInt(step))
              : element.getAsJsonObject().get(step);
    }
    return element;
  }

  private static String text(JsonElement root, String path) {
    return at(root, path).getAsString();
  }

  @Test
  void everyRuleHasTheTextsThatGitHubRequires() {
    assertThat(at(run("a.awk", "wrong"), "tool/driver/rules").getAsJsonArray())
        .hasSameSizeAs(RulePages.codes())
        .allSatisfy(
            rule -> {
              assertThat(text(rule, "shortDescription/text")).hasSizeBetween(1, 1024);
              assertThat(text(rule, "fullDescription/text")).hasSizeBetween(1, 1024).endsWith(".");
              assertThat(text(rule, "help/text")).isNotEmpty().doesNotContain("`");
              for (String path : List.of("fullDescription/text", "help/text", "help/markdown")) {
                assertThat(text(rule, path).replace("{{", "").replace("}}", ""))
                    .doesNotContain("{", "}");
              }
            });
  }

  @Test
  void aResultPointsAtItsRule() {
    JsonElement run = run("a.awk", "wrong");
    JsonElement rule = at(run, "tool/driver/rules/" + text(run, "results/0/ruleIndex"));
    assertThat(text(rule, "id")).isEqualTo("AWK1001");
    assertThat(text(rule, "defaultConfiguration/level")).isEqualTo("error");
    assertThat(text(run, "invocations/0/executionSuccessful")).isEqualTo("true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          expected } after {0} => expected }} after {{0}}
          a[1] is \\d          => a[1] is \\d
          found [a\\](1)       => found \\[a\\\\\\](1)
          """)
  void aMessageHoldsNoPlaceholderOrLink(String message, String written) {
    assertThat(text(run("a.awk", message), "results/0/message/text")).isEqualTo(written);
  }

  @ParameterizedTest
  @CsvSource({
    "./src/../a b.awk, '{uri: \"a%20b.awk\", uriBaseId: \"%SRCROOT%\"}'",
    "c:d#.awk, '{uri: \"c%3Ad%23.awk\", uriBaseId: \"%SRCROOT%\"}'",
    "/absent/a.awk, '{uri: \"file:///absent/a.awk\"}'"
  })
  void aFileIsNamedFromTheWorkingDirectory(String file, String location) {
    JsonElement run = run(file, "wrong");
    assertThat(at(run, "results/0/locations/0/physicalLocation/artifactLocation"))
        .isEqualTo(JsonParser.parseString(location));
    assertThat(text(run, "originalUriBaseIds/%SRCROOT%/uri")).startsWith("file:///").endsWith("/");
  }

  @Test
  void aFingerprintOutlastsEditsAboveItsLineAndChangesOfLayout() {
    String hash =
        text(run("a.awk", "wrong"), "results/0/partialFingerprints/primaryLocationLineHash");
    assertThat(LineFingerprints.of(Scripts.source("# new\r\n\t{print x}\r\n")).indexOf(hash))
        .isOne();
  }

  @Test
  void equalLinesAreCounted() {
    List<String> hashes = LineFingerprints.of(Scripts.source("n++\n".repeat(40)));
    assertThat(hashes).doesNotHaveDuplicates();
    assertThat(hashes.get(1)).isEqualTo(hashes.get(0).replace(":1", ":2"));
  }
}
