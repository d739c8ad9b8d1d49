package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits that take gigabytes of memory to reach. */
@EnabledIfSystemProperty(named = "mrawk.huge", matches = "true")
class HugeCasesIT {
  @TempDir Path directory;

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments("limit of 1 GB", "mrawk 1 /dev/zero"),
        arguments("limit of 2 GB", "mrawk 'BEGIN { s = \"x\"; while (1) s = s s }'"),
        arguments(
            "limit of 100000000 fields", "head -c 100001000 /dev/zero | tr '\\0' , | mrawk -F, NF"),
        arguments("limit of 268435456 elements", "mrawk 'BEGIN { while (1) a[n++] }'"),
        arguments(
            "stack's limit of 512 MB",
            "mrawk 'function f() { return "
                + "-(1 + ".repeat(300)
                + "f()"
                + ")".repeat(300)
                + " } BEGIN { f() }'"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refusals(String limit, String line) throws Exception {
    Shell.Outcome outcome = Shell.run(directory, "export MRAWK_OPTS=-Xmx10g; " + line);
    assertThat(outcome.errors()).contains(limit);
    assertThat(outcome.status()).isEqualTo(2);
  }
}
