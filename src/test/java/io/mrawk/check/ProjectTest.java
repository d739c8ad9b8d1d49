package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
  @TempDir Path directory;

  @BeforeEach
  void writeLibrary() throws IOException {
    write(
        "lib/money.awk", "@load \"ordchr\"\nfunction money(x) { return x } BEGIN { Rates[1] = 2 }");
    write("broken.awk", "function half(x) { return x / 2 }\n{ print (");
  }

  private Path write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static String findings(Path root, Path script) throws IOException {
    return new Project(List.of(root))
        .check(script, CheckOptions.DEFAULT).stream()
            .map(each -> each.severity() + " " + each.code())
            .reduce((first, second) -> first + ", " + second)
            .orElse("quiet");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          { print money($1), Rates[$2], ord($3), half($4) } => quiet
          { print moeny($1) }                               => error AWK1012
          { print currency($1) }                            => quiet
          { print Prices[$1] }                              => warning AWK2001
          function f(a) { return a[1] } { print f(table) Rates[1] table[2] } => warning AWK2001
          @include "money"                                  => quiet
          @include "oney.awk"                               => error AWK1003
          """)
  void aScriptIsCheckedWithTheOthersUnderItsDirectory(String script, String expected)
      throws IOException {
    assertThat(findings(directory, write("bin/main.awk", script))).isEqualTo(expected);
  }

  @Test
  void aFileAloneKnowsOnlyTheScriptsBesideIt() throws IOException {
    Path beside = write("lib/main.awk", "{ print Rates[$1] }");
    Path above = write("main.awk", "{ print Rates[$1] }");
    assertThat(findings(beside, beside)).isEqualTo("quiet");
    assertThat(findings(above, above)).isEqualTo("warning AWK2001");
  }

  @Test
  void anIncluderProvidesWhatItIncludesFromOutside() throws IOException {
    write("bin/main.awk", "@include \"../lib/money.awk\"\n@include \"report.awk\"");
    Path report = write("bin/report.awk", "{ print Rates[$1] }");
    assertThat(findings(directory.resolve("bin"), report)).isEqualTo("quiet");
  }
}
