package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each status is gawk 5.2's. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class FaultsIT {
  private static final String FULL = "No space left on device";

  @TempDir Path directory;

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("mrawk 'BEGIN { print 1 }' > /dev/full", 1, "", FULL),
        arguments("mrawk 'BEGIN { while (1) print 1 }' > /dev/full", 2, "", FULL),
        arguments("mrawk 'BEGIN { print 1; fflush() }' > /dev/full", 2, "", FULL),
        arguments("mrawk 'BEGIN { print 1; print 2 > \"/dev/full\" }'", 2, "1\n", FULL),
        arguments("mrawk 'BEGIN { print 1 > \"/dev/full\"; close(\"/dev/full\") }'", 2, "", FULL),
        arguments("mrawk --version > /dev/full", 1, "", "cannot write to standard output"),
        arguments("mrawk 'BEGIN { print 1 }' >&-", 1, "", "Bad file descriptor"),
        arguments("mrawk 1 <&-", 2, "", "Bad file descriptor"),
        arguments("mrawk 'BEGIN { print 1 > \"/dev/fd/7\" }' 7< in", 2, "", "Bad file descriptor"),
        arguments("mrawk 'BEGIN { while (1) print 1 | \"exit 3\" }'", 2, "", "Broken pipe"),
        arguments("mrawk 'BEGIN { while (1) print 1 | \"kill -9 $$\" }'", 2, "", "Broken pipe"),
        arguments("mrawk 1 in absent in", 2, "a\n", "\"absent\": No such file or directory"),
        arguments("mrawk 1 /proc/self/mem", 2, "", "Input/output error"),
        arguments("mrawk 1 . in", 0, "a\n", "is a directory"),
        arguments("mrawk 1 < .", 0, "", "is a directory"),
        arguments("mrawk 'BEGIN { print 1 > \".\" }'", 2, "", "Is a directory"),
        arguments("mrawk -f .", 1, "", "Is a directory"),
        arguments("mrawk -f absent", 2, "", "No such file or directory"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void faults(String line, int status, String output, String reason) throws Exception {
    Files.writeString(directory.resolve("in"), "a\n");
    Shell.Outcome outcome = Shell.run(directory, line);
    assertThat(outcome.errors()).contains(reason).doesNotContain("Exception");
    assertThat(outcome).isEqualTo(new Shell.Outcome(status, output, outcome.errors()));
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    String line =
        "{ mrawk 'BEGIN { while (1) print 1 }'; echo $? > status; } | head -n 1; cat status";
    assertThat(Shell.run(directory, line)).isEqualTo(Shell.printing("1\n141\n"));
  }
}
