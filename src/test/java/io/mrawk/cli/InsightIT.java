package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The progress line, on the terminal that script(1) makes, and profiles from the launcher. */
class InsightIT {
  /** It takes three seconds, and prints now and then. */
  private static final String SLOW =
      "-l time 'NR % 100 == 0 { sleep(0.1); if (NR % 500 == 0) print NR }'";

  @TempDir Path directory;

  @Test
  void progressIsErasedBeforeOutputAndAtTheEnd() throws Exception {
    assumeTrue(Shell.run(directory, "script -qec true /dev/null").status() == 0);
    Files.writeString(directory.resolve("on"), "mrawk " + SLOW + " in in.gz");
    Files.writeString(directory.resolve("off"), "mrawk --no-progress " + SLOW + " in in.gz");
    Shell.run(
        directory,
        """
        seq 1500 >in; gzip <in >in.gz
        script -qec 'sh on' /dev/null >on.screen & script -qec 'sh off' /dev/null >off.screen &
        sh on 2>redirected; wait
        """);

    String screen = Files.readString(directory.resolve("on.screen"));
    String printed = "500\r\n1000\r\n1500\r\n2000\r\n2500\r\n3000\r\n";
    assertThat(screen).containsPattern("\r\\[#+-*] \\d\\d% [\\d.]+ k?B/s 0:\\d\\d left");
    assertThat(screen.replaceAll("(\r\\[[^\r]*\r)+\r +\r", "")).isEqualTo(printed);
    assertThat(directory.resolve("off.screen")).content().isEqualTo(printed);
    assertThat(directory.resolve("redirected")).isEmptyFile();
  }

  @Test
  void aProfileShowsWhereTheTimeWentEvenAfterAnError() throws Exception {
    Files.writeString(
        directory.resolve("p.awk"), "BEGIN {\n a[1][2]\n sleep(0.5)\n x = 1 / n\n}\n");

    assertThat(Shell.run(directory, "mrawk --profile=report -l time -f p.awk").status())
        .isEqualTo(2);
    assertThat(directory.resolve("report"))
        .content()
        .containsPattern("1 +([6-9]\\d|100)\\.\\d% +3   sleep")
        .endsWith(" 2  a\n");
    assertThat(Shell.run(directory, "mrawk --profile=p.awk -l time -f p.awk").errors())
        .isEqualTo("mrawk: error: cannot write the profile to p.awk: it is also an input\n");
  }

  @Test
  void aProfileOverwritesNeitherAnIncludeNorRedirectedOutput() throws Exception {
    Files.writeString(directory.resolve("lib.awk"), "BEGIN { print 7 }\n");

    assertThat(Shell.run(directory, "mrawk --profile=lib.awk -i lib.awk 'BEGIN {}'").errors())
        .endsWith("it is also an input\n");
    Shell.run(
        directory,
        """
      mrawk --profile=/dev/stdout -f lib.awk >named; mrawk --profile=- -f lib.awk >dash
      { echo 7; mrawk --profile=/dev/stderr -f lib.awk 2>&1 >/dev/null; } >errors
      """);
    for (String file : List.of("named", "dash", "errors")) {
      assertThat(directory.resolve(file)).content().startsWith("7\n").contains("{ print 7 }");
    }
  }
}
