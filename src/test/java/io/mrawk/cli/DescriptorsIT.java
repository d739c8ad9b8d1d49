package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only the descriptors that the caller opened have names, with the launcher or without it. */
@Timeout(120)
class DescriptorsIT {
  private static final Path JAR = Path.of("target/mrawk.jar").toAbsolutePath();

  @TempDir Path directory;

  static Stream<String> commands() {
    return Stream.of("mrawk", "\"$JAVA_HOME/bin/java\" -cp '" + JAR + "' io.mrawk.cli.Main");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void getlineFindsNoUnopenedDescriptor(String awk) throws Exception {
    String program =
        """
        BEGIN {
          getline < "in"; "cat in" | getline
          split("/dev/fd /proc/self/fd /proc/thread-self/fd /proc/" PROCINFO["pid"] "/fd", places)
          for (i in places)
            for (n = 3; n < 20; n++)
              results[(getline < (places[i] "/" n)) " " ERRNO]++
          results[(getline < "link") " " ERRNO]++
          for (result in results) print results[result], result
        }
        """;
    assertThat(run("ln -s /dev/fd/3 link; " + awk + " '" + program + "'; rm link"))
        .isEqualTo(Shell.printing("69 -1 No such file or directory\n"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void anUnopenedOperandOrScriptIsFatal(String awk) throws Exception {
    for (String arguments : new String[] {" 1 /dev/fd/3", " -f /dev/fd/4"}) {
      Shell.Outcome outcome = run(awk + arguments);
      assertThat(outcome.errors()).contains("\"/dev/fd/", "No such file or directory");
      assertThat(outcome).isEqualTo(new Shell.Outcome(2, "", outcome.errors()));
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void openedDescriptorsWork(String awk) throws Exception {
    String line =
        "cp in data.jar; echo '{ print > \"/dev/fd/6\" }' | "
            + awk
            + " -f /dev/fd/3 /dev/fd/4 /proc/self/fd/5 3<&0 4<in 5<data.jar 6>out; cat out";
    assertThat(run(line)).isEqualTo(Shell.printing("a\na\n"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aDescriptorServesOnlyAsItWasOpened(String awk) throws Exception {
    String program =
        "BEGIN { print (getline < \"/dev/fd/3\"), ERRNO; print 1 > \"/proc/self/fd/4\" }";
    Shell.Outcome outcome = run(awk + " '" + program + "' 3>>in 4<in; cat in");
    assertThat(outcome.output()).isEqualTo("-1 Bad file descriptor\na\n");
    assertThat(outcome.errors()).contains("Bad file descriptor");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aClosedStandardInputIsFatal(String awk) throws Exception {
    Shell.Outcome outcome = run(awk + " 'END { print NR }' <&-");
    assertThat(outcome.errors()).contains("Bad file descriptor");
    assertThat(outcome).isEqualTo(new Shell.Outcome(2, "", outcome.errors()));
  }

  @Test
  void aJobsScriptFindsNoneOfHadoopsFiles() throws Exception {
    Files.writeString(
        directory.resolve("m.awk"),
        "{ for (n = 3; n < 999; n++) found += (getline < (\"/dev/fd/\" n)) >= 0; print found }");
    String job = "mrawk stream -files m.awk -input in -output out -mapper 'awk -f m.awk'";
    assertThat(run(job + " 2>log; cat out/part-*")).isEqualTo(Shell.printing("0\t\n"));
  }

  private Shell.Outcome run(String line) throws Exception {
    Files.writeString(directory.resolve("in"), "a\n");
    return Shell.run(directory, line);
  }
}
