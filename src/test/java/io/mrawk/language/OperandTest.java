package io.mrawk.language;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OperandTest {
  private static final String PROGRAM = "END { print NR, FILENAME, dt }";

  private static Case dated(String rule) {
    return Case.awk(rule, PROGRAM).file("dt=1/part-0", "a\nb\n").input("c\n");
  }

  static Stream<Case> operands() {
    return Stream.of(
        dated("a file that exists is read")
            .operands("dt=1/part-0")
            .prints("2 dt=1/part-0 \n")
            .unlikeGawk(),
        dated("so it is in the sandbox")
            .options("--sandbox")
            .operands("dt=1/part-0")
            .prints("2 dt=1/part-0 \n")
            .unlikeGawk(),
        dated("a folder is no assignment either")
            .operands("dt=1")
            .says("is a directory")
            .prints("0 dt=1 \n")
            .unlikeGawk(),
        dated("any other name is assigned").operands("dt=2/part-0").prints("1 - 2/part-0\n"),
        dated("POSIX always assigns")
            .options("--posix")
            .operands("dt=1/part-0")
            .prints("1 - 1/part-0\n"),
        dated("-v always assigns").options("-v", "dt=1/part-0").prints("1 - 1/part-0\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void operands(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
