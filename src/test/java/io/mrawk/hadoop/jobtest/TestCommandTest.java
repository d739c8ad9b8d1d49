package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class TestCommandTest {
  @TempDir private Path directory;

  private void file(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), text);
  }

  private static String run(int status, Object... args) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    int actual =
        new TestCommand(out, out).applyAsInt(List.of(args).stream().map(Object::toString).toList());
    assertThat(actual).as(bytes.toString(UTF_8)).isEqualTo(status);
    return bytes.toString(UTF_8);
  }

  @Test
  void theSamplePasses() {
    assertThat(run(0, "samples/job-tests")).endsWith("3 tests, 0 failed\n");
  }

  @Test
  void aRecordedTestShowsWhatHasChanged() throws IOException {
    file(
        "t/command",
        "\uFEFF# it's a copy\r\nmrawk stream \\\r\n-files ../m\r\n-mapper 'awk -f m'\r\n");
    file("m", "{ print; print \"reporter:counter:g,n,1\" > \"/dev/stderr\" }");
    file("t/input", "b\na\n");
    file("t/expected/stale", "");

    assertThat(run(0, "--record", directory)).startsWith("saved t\n");
    assertThat(directory.resolve("t/expected-counters")).content().endsWith("records=2\ng/n=2\n");

    file("t/input", "c\nb\nd\n");
    file("t/expected-counters", "g/n = 2\ng/untouched=0\nnonsense\n");
    assertThat(run(1, directory))
        .startsWith(
            """
            FAIL  t
                  part-00000 differs (- expected, + written)
                    - 1: a\\t
                    + 2: c\\t
                    + 3: d\\t
                  counter g/n is 3, not 2
            """)
        .endsWith("expected-counters:3: write a counter as GROUP/NAME=NUMBER\n1 test, 1 failed\n");
  }

  @Test
  void aBrokenCommandFailsOnlyItsOwnTest() throws IOException {
    file("a/command", "-mapper 'awk");
    file("b/command", "-output out");
    file("c/command", "-sort-by x");
    file("d/command", "-sort-by x");
    file("d/expected-error", "takes field numbers\n");
    file("e/command", "-sort-by x");
    file("e/expected-error", "other words\n");

    assertThat(run(1, directory))
        .contains("a/command has a quote that is never closed", "b/command: remove -output")
        .contains("the job failed with status 1", "ok    d", "without the words 'other words'")
        .endsWith("5 tests, 4 failed\n");
  }

  @Test
  void aPlainCommandIsRecordedAndCompared() throws IOException {
    file("t/command", "awk -F, '{ print $2 } END { exit NR }'");
    file("t/input", "a,b\nc,d\n");
    assertThat(run(1, directory)).contains("the command failed with status 2");
    assertThat(run(0, "--record", directory)).startsWith("saved t\n");
    assertThat(directory.resolve("t/expected")).hasContent("b\nd\n");
    assertThat(run(0, directory)).startsWith("ok    t\n");

    file("t/input", "a,b\nc,e\n");
    assertThat(run(1, directory)).contains("the output differs", "- 2: d", "+ 2: e");
    file("t/input", "a,b\n");
    assertThat(run(1, directory)).contains("the exit status is 1, not 2");
    file("t/command", "awk '{ print ( }'");
    assertThat(run(1, "--record", directory)).contains("AWK1");
    assertThat(directory.resolve("t/expected")).hasContent("b\nd\n");
  }

  @Test
  void coverageAddsUpCommandsAndJobsEvenThoseThatFail() throws IOException {
    file(
        "s.awk",
        """
        /a/ {
          print "a"
        }
        /b/ { exit 1 }
        /c/ { x = 1 / x }
        /d/ { print "never" }
        function unused() {
          return 1
        }
        """);
    file("plain/command", "awk -f ../s.awk data");
    file("plain/data", "a\na\n");
    file("plain/expected", "a\na\n");
    file("exits/command", "-files ../s.awk#m -mapper 'awk -f m' -reducer 'awk 1'");
    file("exits/input", "b\n");
    file("exits/expected-error", "status 1");
    file("fails/command", "-files ../s.awk -mapper 'awk -f s.awk'");
    file("fails/input", "c\n");
    file("fails/expected-error", "division by zero");
    Path lcov = directory.resolve("new/lcov.info");

    assertThat(run(0, "--coverage=" + lcov, directory))
        .contains("s.awk:6: not run: /d/ { print \"never\" }\n", "s.awk:8: not run: return 1\n")
        .endsWith("coverage: 4 of 7 lines ran\n");
    assertThat(lcov)
        .hasContent(
            "SF:"
                + directory.resolve("s.awk").toRealPath()
                + "\nDA:1,4\nDA:2,2\nDA:4,4\nDA:5,3\nDA:6,0\nDA:7,0\nDA:8,0\nLF:7\nLH:4\nend_of_record\n");
  }

  @Test
  void havingNoTestsIsAnError() {
    assertThat(run(2, directory)).contains("has a file named 'command'");
    assertThat(run(2, directory.resolve("gone"))).contains("gone is not a directory");
    assertThat(run(2, directory, "--junit")).contains("--junit needs");
  }

  @Test
  void theReportIsXmlWhateverTheTextHolds() throws Exception {
    String odd = "<&\"]]>\0\033\uFFFF\uD800 \uD83D\uDE00";
    Path report = directory.resolve("new/report.xml");
    JunitReport.write(
        List.of(new TestResult(odd, List.of(odd), odd, 1), new TestResult("b", List.of(), "", 2)),
        report);

    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(suite.getAttribute("tests") + " " + suite.getAttribute("failures")).isEqualTo("2 1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .isEqualTo("<&\"]]>\\000\\033\uFFFD\uFFFD \uD83D\uDE00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a|b|     => a|b|     => ''
          a|b|c|   => a|x|c|   => - 2: b;+ 2: x
          a|       => a        => - 1: a;+ 1: a (no newline)
          a|b|     => b|a|     => - 1: a;+ 2: a;the lines are the same, in another order
          ''       => é\\ |    => + 1: \\351\\\\\\040
          """)
  void aDifferenceShowsEveryByte(String expected, String written, String shown) {
    List<String> lines =
        LineDifference.between(
            expected.replace('|', '\n').getBytes(ISO_8859_1),
            written.replace('|', '\n').getBytes(ISO_8859_1));
    assertThat(String.join(";", lines)).isEqualTo(shown);
  }

  @Test
  void aLongDifferenceIsCutShort() {
    assertThat(LineDifference.between("a\n".repeat(900).getBytes(UTF_8), new byte[0]))
        .hasSize(21)
        .endsWith("and more; 900 lines expected, 0 written");
  }
}
