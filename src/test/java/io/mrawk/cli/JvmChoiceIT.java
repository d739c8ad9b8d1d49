package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher under the user's choice of Java and of its options. */
@Timeout(120)
class JvmChoiceIT {
  /** An unpacked archive, and a Java that claims a version and says when it is started. */
  private static final String STAND_IN =
      """
      mkdir -p unpacked jdk/bin links
      cp -r "${LAUNCHER%/*}" "${LAUNCHER%/*}/../target/mrawk.jar" unpacked
      claim() {
        cat > jdk/bin/java <<END
      #!/bin/sh
      case \\$1 in
        -version) echo asked >> "$PWD/asked"; echo 'openjdk version "$1" 2024-07-16' >&2 ;;
        *) echo started ;;
      esac
      END
        chmod +x jdk/bin/java
      }
      ln -s ../jdk/bin/java links/java
      unset JAVA_HOME
      PATH=$PWD/links:$PATH
      use() { unpacked/bin/mrawk 1; }
      """;

  @TempDir Path directory;

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MRAWK_OPTS        |                                   | UseSerialGC=true MaxNewSize=33554432
          MRAWK_OPTS        | -Xmx1g                            | MaxHeapSize=1073741824 MaxNewSize=33554432
          MRAWK_OPTS        | -XX:+UseG1GC                      | UseG1GC=true MinHeapFreeRatio=40
          JAVA_TOOL_OPTIONS | -XX:+UseParallelGC                | UseParallelGC=true
          JDK_JAVA_OPTIONS  | "-XX:+UseG1GC"                    | UseG1GC=true
          _JAVA_OPTIONS     | -XX:+UseG1GC                      | UseG1GC=true
          JDK_JAVA_OPTIONS  | @options                          | UseParallelGC=true
          JAVA_TOOL_OPTIONS | -XX:VMOptionsFile=options         | UseParallelGC=true
          JAVA_TOOL_OPTIONS | -XX:+UseGCOverheadLimit           | UseSerialGC=true
          MRAWK_OPTS        | -Xmx16m                           | MaxHeapSize=16777216
          JAVA_TOOL_OPTIONS | -XX:MaxHeapSize=25165824          | MaxHeapSize=25165824
          JAVA_TOOL_OPTIONS | -Xms64m                           | InitialHeapSize=67108864
          JDK_JAVA_OPTIONS  | -Xmn64m                           | MaxNewSize=67108864
          JAVA_TOOL_OPTIONS | -XX:MaxRAMPercentage=10           | MaxRAMPercentage=10.000000
          MRAWK_OPTS        | -XX:MaxHeapFreeRatio=50           | MaxHeapFreeRatio=50
          JAVA_TOOL_OPTIONS | -XX:+UsePerfData                  | UsePerfData=true
          JAVA_TOOL_OPTIONS | -XX:TieredCompileTaskTimeout=9    | TieredCompileTaskTimeout=9
          JAVA_TOOL_OPTIONS | -XX:SharedArchiveFile=own.jsa     | SharedArchiveFile=own.jsa
          """)
  void theUsersOptionsHold(String variable, String options, String flags) throws Exception {
    String line =
        """
        echo -XX:+UseParallelGC > options
        %s='%s -XX:+PrintFlagsFinal' mrawk 'BEGIN { print "ran" }' | tr -s ' ' | sed 's/ = /=/'
        """;
    Shell.Outcome outcome =
        Shell.run(directory, line.formatted(variable, options == null ? "" : options));
    assertThat(outcome.output().split("\\s+")).contains(flags.split(" ")).endsWith("ran");
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "lsp", "stream"})
  void everyCommandTakesAnotherCollector(String command) throws Exception {
    String line = "JAVA_TOOL_OPTIONS=-XX:+UseG1GC mrawk " + command + " --help 2>&1";
    assertThat(Shell.run(directory, line).output()).contains("Usage:");
  }

  @Test
  void theUsersLogIsWritten() throws Exception {
    String line =
        "JAVA_TOOL_OPTIONS=-Xlog:gc:file=log mrawk 'BEGIN {}'; grep -c 'Using Serial' log";
    assertThat(Shell.run(directory, line).output()).isEqualTo("1\n");
  }

  @Test
  void aFirstUseWithAnotherCollectorStillMakesTheClassDataArchive() throws Exception {
    String line =
        """
        cp -r "${LAUNCHER%/*}" "${LAUNCHER%/*}/../target/mrawk.jar" .
        JAVA_TOOL_OPTIONS=-XX:+UseG1GC bin/mrawk 'BEGIN {}'
        """;
    assertThat(Shell.run(directory, line).status()).isZero();
    assertThat(directory.resolve("awk.jsa")).isNotEmptyFile();
  }

  @Test
  void theClassDataArchiveFitsOnAMachineWithMuchMemory() throws Exception {
    String line =
        """
        cp -r "${LAUNCHER%/*}" "${LAUNCHER%/*}/../target/mrawk.jar" .
        mkdir -p jdk/bin
        printf '#!/bin/sh\\nexec "%s/bin/java" -XX:MaxRAM=64g "$@"\\n' "$JAVA_HOME" > jdk/bin/java
        chmod +x jdk/bin/java
        JAVA_HOME=$PWD/jdk MRAWK_OPTS=-Xlog:class+load:file=log bin/mrawk 'BEGIN {}'
        grep 'io.mrawk.cli.Main ' log
        """;
    assertThat(Shell.run(directory, line).output()).contains("shared objects file");
  }

  @Test
  void hotCodeIsCopied() throws Exception {
    String line =
        """
        MRAWK_OPTS=-Xlog:class+load:file=log mrawk 'BEGIN { while (i < 5000) i++ }'
        grep -c 'Increment/' log
        """;
    assertThat(Shell.run(directory, line).output()).isEqualTo("1\n");
  }

  @Test
  void aJavaWithoutUnsafeWillDo() throws Exception {
    String line = "echo a b | MRAWK_OPTS=--limit-modules=java.base mrawk '{ print toupper($2) }'";
    assertThat(Shell.run(directory, line)).isEqualTo(Shell.printing("B\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "1.8.0_504, claim 1.8.0_504",
    "9, claim 9",
    "16-ea, claim 16-ea",
    "11.0.24, claim 0; echo 'JAVA_VERSION=\"11.0.24\"' > jdk/release",
    "11.0.24, claim 11.0.24; export JAVA_HOME=jdk",
    "11.0.24, claim 17; use > /dev/null; claim 11.0.24; touch -t 200101010000 jdk/bin/java"
  })
  void anOldJavaIsRefused(String version, String setUp) throws Exception {
    Shell.Outcome outcome = Shell.run(directory, STAND_IN + setUp + "; use");
    assertThat(outcome).isEqualTo(new Shell.Outcome(2, "", outcome.errors()));
    assertThat(outcome.errors())
        .startsWith("mrawk: error: Java 17 or later is needed, but ")
        .endsWith("/java is version " + version + "; set JAVA_HOME to a newer one\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17", "25.0.1", "100-ea"})
  void aNewJavaIsAskedItsVersionOnce(String version) throws Exception {
    assertThat(Shell.run(directory, STAND_IN + "claim " + version + "; use; use; cat asked"))
        .isEqualTo(Shell.printing("started\nstarted\nasked\n"));
  }

  @Test
  void theUsualStartNeedsNoOtherProgram() throws Exception {
    String line = "mrawk 'BEGIN {}'; PATH=/absent \"$LAUNCHER\" 'BEGIN { print 1 }'";
    assertThat(Shell.run(directory, line)).isEqualTo(Shell.printing("1\n"));
  }
}
