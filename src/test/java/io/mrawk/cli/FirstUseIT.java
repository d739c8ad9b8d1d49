package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the launcher in a path with spaces, and a Maven that only copies the finished jar. */
@Timeout(120)
class FirstUseIT {
  private static final String SET_UP =
      """
      export built="${LAUNCHER%/*}/../target" PATH="$PWD/tools:$PATH"
      mkdir -p tools 'a clone/target'
      cp -r "${LAUNCHER%/*}" 'a clone/bin'
      touch -t 200001010000 'a clone/pom.xml'
      echo 'echo >> builds; sleep 1; cp "$built/mrawk.jar" "a clone/target"' > tools/mvn
      chmod +x tools/mvn
      use() { 'a clone/bin/mrawk' 'BEGIN { print 1 }'; }
      """;

  private static final String BUILDING =
      "mrawk: building the jar on first use; this takes a minute\n";

  private static final String REBUILDING =
      "mrawk: rebuilding the jar, as its sources have changed; this takes a minute\n";

  /** A clone whose sources are a year older than its jar. */
  private static final String BUILT =
      SET_UP
          + """
          deep='a clone/src/main/java/io/mrawk/hadoop/driver'
          mkdir -p "$deep" 'a clone/grammar' 'a clone/docs' 'a clone/src/test'
          touch "$deep/A.java" "$deep/B.java" 'a clone/grammar/Awk.g4' 'a clone/docs/rules.md'
          find 'a clone' -exec touch -t 200001010000 {} +
          cp "$built/mrawk.jar" 'a clone/target'
          touch -t 200101010000 'a clone/target/mrawk.jar'
          """;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo >> \"$deep/A.java\"",
        "rm \"$deep/B.java\"",
        "touch 'a clone/pom.xml'",
        "touch 'a clone/grammar/Awk.g4'",
        "touch 'a clone/docs/rules.md'"
      })
  void aChangedSourceIsBuiltOnce(String change) throws Exception {
    assertThat(Shell.run(directory, BUILT + change + "; use & use; wait; use"))
        .isEqualTo(new Shell.Outcome(0, "1\n1\n1\n", REBUILDING));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch 'a clone/README.md' 'a clone/docs/jobs.md' 'a clone/src/test/T.java'",
        "touch \"$deep/A.java\"; cp \"$built/mrawk.jar\" 'a clone/target'",
        "touch -t 209901010000 \"$deep/A.java\"",
        "cd 'a clone'; mv target/mrawk.jar .; rm pom.xml bin/build-if-needed.sh; cd ..;"
            + " touch \"$deep/A.java\""
      })
  void nothingElseIsRebuilt(String change) throws Exception {
    assertThat(Shell.run(directory, BUILT + change + "; use")).isEqualTo(Shell.printing("1\n"));
  }

  @Test
  void anArchiveWithoutItsJarSaysSo() throws Exception {
    Shell.Outcome outcome =
        Shell.run(directory, SET_UP + "rm 'a clone/pom.xml' 'a clone/bin/build-if-needed.sh'; use");
    assertThat(outcome.errors()).endsWith("is missing or damaged; unpack the archive again\n");
  }

  @Test
  void aRebuildDropsTheOldLibraries() throws Exception {
    Path old = directory.resolve("a clone/target/lib/hadoop/old.jar");
    Files.createDirectories(old.getParent());
    Files.createFile(old);
    assertThat(Shell.run(directory, BUILT + "touch 'a clone/pom.xml'; use").errors())
        .isEqualTo(REBUILDING);
    assertThat(old).doesNotExist();
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({"a clone, false", "tools, true"})
  void onlyAMavenInThisCloneHoldsARebuildBack(String project, boolean rebuilds) throws Exception {
    String line =
        """
        touch 'a clone/pom.xml'
        sh -c '"a clone/bin/mrawk" "BEGIN { print 1 }"; :' "-Dmaven.multiModuleProjectDirectory=$PWD/%s"
        """;
    assertThat(Shell.run(directory, BUILT + line.formatted(project)))
        .isEqualTo(new Shell.Outcome(0, "1\n", rebuilds ? REBUILDING : ""));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFirstUseWaitsForTheUsersOwnBuild() throws Exception {
    String line =
        """
        mkfifo said
        sh -c 'exec < said; read -r line; echo "$line"; cp "$built/mrawk.jar" new.jar
          mv new.jar "a clone/target/mrawk.jar"; cat' "-Dmaven.multiModuleProjectDirectory=$PWD/a clone" &
        use 2> said > result; wait; cat result
        """;
    assertThat(Shell.run(directory, SET_UP + line))
        .isEqualTo(Shell.printing("mrawk: waiting for the Maven build that is under way\n1\n"));
    assertThat(directory.resolve("builds")).doesNotExist();
  }

  @Test
  void withoutMavenAnOldJarRunsWithAWarning() throws Exception {
    Shell.Outcome outcome =
        Shell.run(directory, BUILT + "use; touch 'a clone/pom.xml'; PATH=/absent; use");
    assertThat(outcome.output()).isEqualTo("1\n1\n");
    assertThat(outcome.errors()).matches("mrawk: warning: .* is older than its sources; .*\n");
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
