package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class LauncherIT {
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(directory.resolve("in"), "a:b\n");
    Files.writeString(directory.resolve("lib.awk"), "function f() { return 7 }");
    Files.writeString(directory.resolve("use.awk"), "BEGIN { print f() }");
  }

  /** The spellings, the rest of the line, and the output. */
  static Stream<Arguments> options() {
    return Stream.of(
        arguments("-f --file", "lib.awk -f use.awk", "7\n"),
        arguments("-e --source", "'BEGIN { print f() }' -f lib.awk", "7\n"),
        arguments("-i --include", "lib -i lib.awk 'BEGIN { print f() }'", "7\n"),
        arguments("-E --exec", "lib.awk --version", ""),
        arguments("-F --field-separator", ": '{ print $2 }' in", "b\n"),
        arguments("-v --assign", "'a=1\\t*' 'BEGIN { print a }'", "1\t*\n"),
        arguments("-k --csv", "'BEGIN { $0 = \"\\\"a,b\\\",c\"; print $1 }'", "a,b\n"),
        arguments("--mawk", "'BEGIN { print \"0x1A\" + 0 }'", "26\n"),
        arguments("--header", "'{ print $\"y\" }' <<E\nx y\n1 2\nE", "2\n"),
        arguments("--csv-output", "'BEGIN { print \"a,b\", 1 }'", "\"a,b\",1\n"),
        arguments("-b --characters-as-bytes", "'BEGIN { print length(\"\303\251\") }'", "2\n"),
        arguments("--interactive", "'BEGIN { print 1; print 2 > \"/dev/stderr\" }' 2>&1", "1\n2\n"),
        arguments(
            "-t --sorted-keys", "'BEGIN { a[\"z\"]; a[\"y\"]; for (k in a) print k }'", "y\nz\n"),
        arguments("-P --posix", "'BEGIN { print gensub = 1 }'", "1\n"),
        arguments("-S --sandbox", "'{ print $0, length(ENVIRON) }' in", "a:b 0\n"),
        arguments("-l --load", "ordchr 'BEGIN { print ord(\"a\") }'", "97\n"),
        arguments("--print-header", "'{ $\"z\" = 3; print }' <<E\nx y\n1 2\nE", "x y z\n1 2 3\n"),
        arguments("--skip-lines", "1 1 <<E\ntitle\nrow\nE", "row\n"),
        arguments("--comment", "% 1 <<E\n%note\nrow\nE", "row\n"),
        arguments("--ragged", "--csv --header '{ print NF }' <<E\nx,y\n1\nE", "1\n"),
        arguments("--backslash-escapes", "--csv '{ print $1 }' <<'E'\na\\,b,c\nE", "a,b\n"),
        arguments("--recursive", "'FILENAME ~ /in$/' .", "a:b\n"),
        arguments("--jsonl", "'{ print $\"a.2\" }' <<E\n{\"a\":[5,6]}\nE", "6\n"),
        arguments(
            "--max-bad-records",
            "1 '{ print 1 / $1 }' in 2>&1 | cut -f1",
            "in, byte 0\nmrawk: warning: 1 bad record was set aside, to standard error\n"),
        arguments(
            "--bad-records",
            "bad --max-bad-records 1 '1 / $1' in 2>/dev/null; cut -f3 bad",
            "a:b\n"),
        arguments("-p --profile", "'/b/ { n++ }' in 2>&1 | grep -c '^ *1  *1 .*n++'", "1\n"),
        arguments("--no-progress", "1 in", "a:b\n"),
        arguments("--threads", "2 1 in", "a:b\n"),
        arguments(
            "--plan",
            "'{ n++ }' | grep -c 'sums.*: n$'; mrawk --plan '{ getline }' >/dev/null || echo $?",
            "1\n1\n"),
        arguments("--dump-syntax", "'BEGIN { exit 3 }' | grep -ci exit", "1\n"),
        arguments("-h --help", "| grep -c ^Usage:", "1\n"),
        arguments("-V --version", "| grep -c '^mrawk [0-9]'", "1\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void options(String spellings, String rest, String output) throws Exception {
    for (String spelling : spellings.split(" ")) {
      assertThat(Shell.run(directory, "LC_ALL=C.UTF-8 mrawk " + spelling + " " + rest))
          .isEqualTo(Shell.printing(output));
    }
  }

  @Test
  void everyOptionInTheHelpIsTestedAndInTheManPage() throws IOException {
    List<String> listed =
        Pattern.compile("(?m)^  (?:-., |    )(--[a-z-]+)")
            .matcher(Help.text())
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(options().map(row -> row.get()[0].toString().replaceFirst("^-. ", "")))
        .containsExactlyInAnyOrderElementsOf(listed);
    assertThat(Files.readString(Path.of("src/dist/mrawk.1")).replace("\\-", "-")).contains(listed);
  }

  static Stream<Arguments> lines() {
    String script = "printf '#!%s\\n{ print v $0 }' \"$first\" > s; chmod +x s; ./s v=1 in";
    return Stream.of(
        arguments("mrawk -- 'BEGIN { print ARGV[1], ARGV[2], ARGV[3] }' -v '' @in", "-v  @in\n"),
        arguments("echo x | mrawk '{ print v $0 }' v=1 in v=2 -", "1a:b\n2x\n"),
        arguments("echo 1 | mrawk -f - in", "a:b\n"),
        arguments("first=\"$LAUNCHER -f\"; " + script, "1a:b\n"),
        arguments("first='/usr/bin/env -S mrawk -f'; " + script, "1a:b\n"),
        arguments(
            "mkdir 'a b'; ln -s \"$LAUNCHER\" one; ln -s ../one 'a b/awk'; 'a b/awk' 1 in",
            "a:b\n"),
        arguments("here=$PWD; cd \"${LAUNCHER%/*}\"; sh mrawk 1 \"$here/in\"", "a:b\n"),
        arguments(
            "home=h target=t mrawk 'BEGIN { print ENVIRON[\"home\"] ENVIRON[\"target\"] }'",
            "ht\n"),
        arguments("mrawk 'BEGIN { print 1 | \"sort\"; print 2 }'", "1\n2\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void lines(String line, String output) throws Exception {
    assertThat(Shell.run(directory, line)).isEqualTo(Shell.printing(output));
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({"C, \303\251, 2", "C.UTF-8, \303\251, 1", "C, \377\351, 2", "C.UTF-8, \377\351, 2"})
  void anyBytesPassInAnyLocale(String locale, String text, int length) throws Exception {
    String line =
        """
        echo @ > @; echo 'BEGIN { print "@" }' > @.awk
        E=@ mrawk -f @.awk -v v=@ -e '{ print length("@"), $0 v w FILENAME ENVIRON["E"] > "@.out"
          system("echo @$E") }' w=@ "$PWD/../${PWD##*/}/in" @
        tail -n 1 @.out; rm @ @.awk @.out
        """;
    assertThat(Shell.run(directory, "export LC_ALL=" + locale + "\n" + line.replace("@", text)))
        .isEqualTo(Shell.printing(("@\n@@\n@@\n" + length + " @@@@@\n").replace("@", text)));
  }

  @ParameterizedTest
  @CsvSource({"'', 0 unset", "LC_ALL=, '1 '", "LC_ALL=POSIX, 1 POSIX"})
  void theUsersLocaleReachesTheScriptAndItsCommands(String setting, String seen) throws Exception {
    String script =
        """
        BEGIN { printf "%d ", "LC_ALL" in ENVIRON; system("echo ${LC_ALL-unset}$MRAWK_LC_ALL") }""";
    assertThat(Shell.run(directory, setting + " mrawk '" + script + "'"))
        .isEqualTo(Shell.printing(seen + "\n"));
  }
}
