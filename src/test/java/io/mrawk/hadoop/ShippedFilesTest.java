package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A local run uses the files that the job ships, and harms no others. */
class ShippedFilesTest {
  private static final String WRONG = "{ print \"wrong\" }\n";

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeFiles() throws IOException {
    jobs = new LocalJobs(directory).file("in/a", "x\n").file("m.awk", WRONG).file("t", "wrong\n");
    jobs.file("lib/m.awk", "#!/usr/bin/awk -f\n{ print \"right\" }\n").file("lib/t", "right\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-files lib/m.awk -input in -mapper 'awk -f m.awk'",
        "-files lib/m.awk -input in -mapper ./m.awk",
        "-files lib/m.awk,m.awk -input in -mapper 'awk -f m.awk'",
        "-files m.awk#one,lib/m.awk#two -input in -mapper 'awk -f two'",
        "-files lib/m.awk#./m.awk -input in -mapper 'awk -f m.awk'",
        "-files lib/m.awk#bin/x/m.awk -input in -mapper 'awk -f bin/x/m.awk'",
        "-files lib/m.awk#lib/m.awk -input in -mapper 'awk 1 lib/t'",
        "-files lib/t#bin/t -input in -mapper 'sh -c \"cat >/dev/null; cat bin/t\"'",
        "-input in -file lib/m.awk -mapper 'awk -f m.awk'",
        "-files lib/t -input in -mapper 'awk 1 t'",
        "-files lib/t -input in -mapper \"awk '{ getline < \\\"t\\\"; print }'\"",
        "-files lib/t -input in -mapper \"awk '{ system(\\\"cat t\\\") }'\"",
        "-files lib/t -input in -mapper 'sh -c \"cat >/dev/null; cat t\"'",
        "-files lib/m.awk -input in -mapper 'awk 1 lib/t'",
        "-D mrawk.fast=false -files lib/m.awk -input in -mapper 'awk -f m.awk'"
      })
  void theShippedFileWins(String commandLine) throws IOException {
    assertThat(jobs.run(commandLine + " -reducer NONE").text()).isEqualTo("right\t\n");
    assertThat(jobs.read("m.awk")).isEqualTo(WRONG);
    assertThat(directory.toFile().list()).containsOnly("in", "lib", "m.awk", "t", "out1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-files m.awk#s -input in", "-D mrawk.fast=false -input in -file s"})
  void worksInADirectoryWhoseNameIsNoUri(String options) throws IOException {
    assumeTrue(
        !LocalJobs.IS_BEFORE_HADOOP_3 || !options.contains("-file "), "-file would need a URI");
    JobResult result =
        new LocalJobs(directory.resolve("100% a #b"))
            .file("in/a", "x\n")
            .file("m.awk", "1")
            .file("s", "1")
            .run(options + " -mapper 'awk -f s'");
    assertThat(result.text()).isEqualTo("x\t\n");
  }

  @Test
  void ignoresALinkThatAnotherJobHasMade() throws IOException {
    Files.createSymbolicLink(directory.resolve("job.awk"), directory.resolve("m.awk"));
    JobResult result = jobs.run("-files lib/m.awk#job.awk -input in -mapper 'awk -f job.awk'");
    assertThat(result.text()).isEqualTo("right\t\n");
  }

  @Test
  void findsScriptsWithinAnArchive() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(directory.resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("bin/run.sh"));
      zip.write("exec awk 1 lib/t\n".getBytes(StandardCharsets.UTF_8));
      zip.putNextEntry(new ZipEntry("t"));
      zip.write("packed\n".getBytes(StandardCharsets.UTF_8));
    }
    JobResult result = jobs.run("-archives a.zip#lib -input in -mapper 'sh lib/bin/run.sh'");
    assertThat(result.text()).isEqualTo("packed\t\n");
    assertThat(result.log()).contains("mapper: runs in the JVM");
  }

  @Test
  void aScriptWritesToItsCopyAndKeepsWhatItMakes() throws IOException {
    jobs.file(
        "lib/w.awk", "{ print > \"t\"; print > \"made\"; system(\"mkdir d; echo y > d/f\") }");
    jobs.run("-files lib/w.awk,t -input in -mapper 'awk -f w.awk'").parts();
    assertThat(jobs.read("t")).isEqualTo("wrong\n");
    assertThat(jobs.read("made") + jobs.read("d/f")).isEqualTo("x\ny\n");
  }

  @Test
  void keepsWhatAScriptMakesBesideAnAliasWithADirectory() throws IOException {
    jobs.file("w.awk", "{ print > \"lib/made\" }");
    jobs.run("-files w.awk#lib/w.awk -input in -mapper 'awk -f lib/w.awk'").parts();
    assertThat(directory.resolve("lib").toFile().list()).containsOnly("m.awk", "t", "made");
  }

  @Test
  void mapsThatShareAScratchFileDoNotOverlap() throws IOException {
    jobs.file("in/b", "y\n").file("in/c", "z\n");
    jobs.file("w.awk", "{ system(\"mkdir lock && sleep 0.1 && rmdir lock && echo \" $0) }");
    JobResult result = jobs.run("-files w.awk -input in -mapper 'awk -f w.awk'");
    assertThat(result.text()).isEqualTo("x\t\ny\t\nz\t\n");
  }
}
