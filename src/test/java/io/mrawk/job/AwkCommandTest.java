package io.mrawk.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.job.AwkCommand.Forked;
import io.mrawk.job.AwkCommand.InJvm;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AwkCommandTest {
  static Stream<Arguments> resolves() {
    return Stream.of(
        arguments("awk -f m.awk", "", awk("-f", "m.awk")),
        arguments("/usr/bin/gawk '{ print }'", "", awk("{ print }")),
        arguments("nawk 1", "", awk("1")),
        arguments("mawk 1", "", awk("--mawk", "1")),
        arguments("env LC_ALL=C awk 1", "", new InJvm(List.of("1"), Map.of("LC_ALL", "C"))),
        arguments("x -v a=1", "#!/usr/bin/awk -f\n1", awk("-f", "x", "-v", "a=1")),
        arguments("x", "\uFEFF#!/usr/bin/env -S gawk -f\r\n1", awk("-f", "x")),
        arguments("x", "#!/bin/sh\r\n# note\r\nexec awk \\\r\n 1\r\n", awk("1")),
        arguments(
            "sh x 2", "set -eu\nawk -v n=\"$1\" -v m=$2 '$1'", awk("-v", "n=2", "-v", "m=", "$1")),
        arguments("sh x a 'b c'", "awk 1 \"$@\";", awk("1", "a", "b c")),
        arguments("sh x", "awk 1 \"$@\"", awk("1")),
        arguments("sh x", "awk -v d=\"${DAY}\" 1", awk("-v", "d=1 May", "1")),
        arguments(
            "sh x", "export A=1\nB=2 awk 1", new InJvm(List.of("1"), Map.of("A", "1", "B", "2"))),
        arguments("bash x", "awk -F$'\\t' 1", awk("-F\t", "1")),
        arguments("bash -c \"awk '{ print $1 }'\"", "", awk("{ print $1 }")),
        arguments("uniq -c", "", new Forked("uniq is not awk")),
        arguments("x", "#!/usr/bin/python3\n", new Forked("python3 is not awk")),
        arguments("mawk -W interactive 1", "", new Forked("-W is mawk's own option")),
        arguments("bash -c 'awk 1 | sort'", "", new Forked("bash -c uses |")),
        arguments("sh x", "awk 1 < table", new Forked("x uses <")),
        arguments("sh x", "awk 1 *.txt", new Forked("x uses *")),
        arguments("sh x", "awk -v d=\"$(date)\" 1", new Forked("x uses $(")),
        arguments("sh x", "awk -v d=$DAY 1", new Forked("x uses $DAY without quotes")),
        arguments("sh x", "awk -v f=\"$map_input_file\" 1", new Forked("x uses $map_input_file")),
        arguments("sh x", "awk -F$'\\t' 1", new Forked("x uses $'")),
        arguments("sh x", "export DAY=2\nawk \"$DAY\"", new Forked("x runs more than one command")),
        arguments("sh x", "awk 1\nexit 0", new Forked("x runs more than one command")),
        arguments(
            "x",
            "#!/bin/sh\r\nawk 1 | sort\r\n",
            new Forked("x uses |; x has CRLF line ends, which will break it")),
        arguments(
            "x",
            "\uFEFF#!/bin/perl\n",
            new Forked("perl is not awk; x has a byte order mark, which will break it")),
        arguments("x 2", "awk -v n=$1 1\n", awk("-v", "n=2", "1")),
        arguments("x", "sort\n", new Forked("x is not awk")),
        arguments("sh x", "sh x", new Forked("its wrappers run each other")),
        arguments("sh y", "", new Forked("y is not among the job's files")));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource
  void resolves(String command, String fileX, AwkCommand expected) {
    Function<String, Optional<byte[]>> files =
        name -> name.equals("x") ? Optional.of(fileX.getBytes(UTF_8)) : Optional.empty();
    assertThat(AwkCommand.of(command, files, Map.of("DAY", "1 May"))).isEqualTo(expected);
  }

  private static AwkCommand awk(String... words) {
    return new InJvm(List.of(words), Map.of());
  }
}
