package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  @TempDir Path directory;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @BeforeEach
  void writeScripts() throws IOException {
    Files.createDirectories(directory.resolve("src/empty"));
    Files.writeString(directory.resolve("lib.awk"), "function twice(n) { return n ** 2 }\n");
    Files.writeString(
        directory.resolve("src/clean.awk"), "@include \"lib\"\nNR > 1 { print twice($1) }\n");
    Files.writeString(
        directory.resolve("src/a \"1\".awk"), "{ total += $1 }\nEND { print \"é\", totl }\n");
    Files.writeString(directory.resolve("src/notes.txt"), "not a script {");
    Files.writeString(directory.resolve("part.awk"), "{ print twice($1) * rate }");
    Files.writeString(directory.resolve("rates.awk"), "function net(n) { return n * tax }");
    Files.writeString(directory.resolve("broken"), "{ print (");
  }

  private int check(String arguments) {
    List<String> words =
        Stream.of(arguments.split(" ")).map(word -> word.replace("@", directory + "/")).toList();
    return CheckCommand.run(
        words, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @src/clean.awk                        | 0 | ``                           | ``
          @src                                  | 0 | .awk:2:18: warning: 'totl'   | ``
          --fail-on-warning @src                | 1 | [AWK2001]                    | ``
          --fail-on-warning -v totl=1 @src      | 0 | ``                           | ``
          --ignore=AWK2001 -- @src              | 0 | ``                           | ``
          --role mapper @src/clean.awk          | 0 | [AWK3007]                    | ``
          --posix @lib.awk                      | 1 | '**' is a gawk extension     | ``
          @part.awk                             | 0 | ``                           | ``
          --standalone @part.awk                | 1 | 'twice' is not defined       | ``
          --standalone @part.awk                | 1 | 'rate' is read but never     | ``
          --standalone @src/clean.awk @rates.awk | 0 | ``                          | ``
          --jsonl @part.awk                     | 1 | [AWK1016]                    | ``
          --jsonl --csv @part.awk               | 2 | ``                           | --jsonl cannot go with --csv
          -v rate @part.awk                     | 2 | ``                           | -v needs name=value
          @broken                               | 1 | broken:1:10: error: expected | ``
          --job -D mapred.reduce.task=1         | 0 | [AWK3001]                    | ``
          --explain awk2006                     | 0 | AWK2006: a getline loop      | ``
          --help                                | 0 | Usage: mrawk check           | ``
          @missing.awk @broken                  | 2 | [AWK1001]                    | missing.awk: No such file
          @src/empty                            | 2 | ``                           | no .awk files under
          --explain AWK9                        | 2 | ``                           | no rule has the code 'AWK9'
          --format xml @src                     | 2 | ``                           | --format takes text, json or sarif
          --role                                | 2 | ``                           | --role needs a value
          --posix                               | 2 | ``                           | no file or directory
          --strict @src                         | 2 | ``                           | unknown option --strict
          """)
  void statusAndOutput(String arguments, int status, String printed, String complaint) {
    assertThat(check(arguments)).isEqualTo(status);
    assertThat(out.toString(UTF_8))
        .contains(printed)
        .matches(text -> text.isEmpty() == printed.isEmpty());
    assertThat(err.toString(UTF_8))
        .contains(complaint)
        .matches(text -> text.isEmpty() == complaint.isEmpty());
  }

  @Test
  void json() {
    check("--format json @src");
    JsonObject finding =
        JsonParser.parseString(out.toString(UTF_8)).getAsJsonArray().get(0).getAsJsonObject();
    assertThat(finding.remove("file").getAsString()).endsWith("src/a \"1\".awk");
    assertThat(finding)
        .isEqualTo(
            JsonParser.parseString(
                """
                {"line": 2, "column": 18, "endLine": 2, "endColumn": 22, "severity": "warning",
                 "code": "AWK2001", "message": "'totl' is read but never assigned",
                 "help": "did you mean 'total', assigned on line 1?"}"""));
  }

  @Test
  void sarifRecordsAFileThatCouldNotBeRead() {
    assertThat(check("--format sarif @src @absent.awk")).isEqualTo(2);
    JsonObject run =
        JsonParser.parseString(out.toString(UTF_8))
            .getAsJsonObject()
            .getAsJsonArray("runs")
            .get(0)
            .getAsJsonObject();
    assertThat(run.get("invocations").toString())
        .contains("\"executionSuccessful\":false", "absent.awk: No such file");
    assertThat(run.get("results").toString())
        .contains(
            "\"ruleId\":\"AWK2001\"",
            "\"level\":\"warning\"",
            "/src/a%20%221%22.awk",
            "\"startColumn\":18");
  }
}
