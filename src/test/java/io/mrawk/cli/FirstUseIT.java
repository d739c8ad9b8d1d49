package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the launcher in a path with spaces, and a Maven that only copies the finished jar. */
@Timeout(120)
class FirstUseIT {
  private static final String SET_UP =
      """
      export built="${LAUNCHER%/*}/../target" PATH="$PWD/tools:$PATH"
      mkdir -p tools 'a clone/target'
      cp -r "${LAUNCHER%/*}" 'a clone/bin'
      touch 'a clone/pom.xml'
      echo 'echo >> builds; sleep 1; cp "$built/mrawk.jar" "a clone/target"' > tools/mvn
      chmod +x tools/mvn
      use() { 'a clone/bin/mrawk' 'BEGIN { print 1 }'; }
      """;

  private static final String BUILDING =
      "mrawk: building the jar on first use; this takes a minute\n";

  @TempDir Path directory;

  @Test
  void severalAtOnceShareOneBuild() throws Exception {
    assertThat(Shell.run(directory, SET_UP + "use & use & use; wait"))
        .isEqualTo(new Shell.Outcome(0, "1\n1\n1\n", BUILDING));
    assertThat(Files.readString(directory.resolve("builds"))).isEqualTo("\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cp \"$built/original-mrawk.jar\" 'a clone/target/mrawk.jar'",
        "ln -s \"$(sh -c 'echo $$')\" 'a clone/target/building'"
      })
  void anInterruptedBuildIsDoneAgain(String remains) throws Exception {
    assertThat(Shell.run(directory, SET_UP + remains + "; use"))
        .isEqualTo(new Shell.Outcome(0, "1\n", BUILDING));
  }

  @Test
  void aFailedBuildShowsItsLog() throws Exception {
    assertThat(Shell.run(directory, SET_UP + "echo 'echo why; exit 1' > tools/mvn; use"))
        .isEqualTo(new Shell.Outcome(2, "", BUILDING + "why\nmrawk: error: the build failed\n"));
  }

  /** The bytes after the magic number and the checksum are the format's version. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch -t 200101010000 mrawk.jar",
        "rm awk.jsa; echo junk > awk.jsa",
        "chmod u+w awk.jsa; printf zzzz | dd of=awk.jsa bs=1 seek=8 conv=notrunc 2>/dev/null"
      })
  void aClassDataArchiveThatDoesNotFitIsSilent(String change) throws Exception {
    String line = "cp \"$built/mrawk.jar\" 'a clone/target'; use; (cd 'a clone/target'; %s); use";
    assertThat(Shell.run(directory, SET_UP + line.formatted(change)))
        .isEqualTo(Shell.printing("1\n1\n"));
  }
}
