package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrawk.api.ParquetFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code hadoop jar} with our jar and with Streaming's, on the local runner. */
class WaysInIT {
  private static final String JOB = " -input in -output out ";

  @TempDir private Path directory;
  private Clients clients;

  @BeforeEach
  void install() throws IOException {
    clients = new Clients(directory);
    new LocalJobs(directory)
        .file("in/a", "x\ny\n")
        .file("in/empty", "")
        .file(
            "count.awk",
            "END { while (i++ < 200) print \"reporter:counter:g,\" i \",1\" > \"/dev/stderr\" }")
        .file("m.awk", "{ print \"wrong\" }")
        .file("lib/m.awk", "END { print \"lines\\t\" NR }");
  }

  @Test
  void ourJarFindsStreamingsInTheInstallation() throws Exception {
    JobResult result =
        clients.hadoopJar(Clients.JAR, "-files lib/m.awk" + JOB + "-mapper 'awk -f m.awk'");
    assertThat(result.text().lines()).containsExactlyInAnyOrder("lines\t0", "lines\t2");
  }

  @Test
  void aMapperReadsParquet() throws Exception {
    ParquetFiles.copy("rows-zstd-delta", directory.resolve("table/a"));
    ParquetFiles.copy("rows-snappy", directory.resolve("table/b"));
    new LocalJobs(directory)
        .file("lib/sum.awk", "{ n += $\"id\" + $\"half\" } END { print $\"city\" \"\\t\" n }");
    JobResult result =
        clients.hadoopJar(
            Clients.JAR, "-files lib/sum.awk -input table -output out -mapper 'awk -f sum.awk'");

    assertThat(result.text()).isEqualTo("c2\t1126346\n".repeat(2));
  }

  @Test
  void aForkedCommandGetsTheUsersLocaleBackFromTheLauncher() throws Exception {
    JobResult result = clients.mrawkStream(JOB + "-mapper 'awk 1' -reducer 'printenv LC_ALL'");
    assertThat(result.text()).isEqualTo("POSIX\t\n");
  }

  @Test
  void theLimitOnCountersCanBeRaised() throws Exception {
    JobResult result =
        clients.mrawkStream(
            "-D mapreduce.job.counters.max=300 -files count.awk"
                + JOB
                + "-mapper 'awk -f count.awk'");
    assertThat(result.counters()).containsEntry("g/200", 2L);
  }

  @Test
  void anInstallationWithoutStreamingIsToldSo() throws Exception {
    Files.delete(clients.streamingJar());
    assertThat(clients.hadoopJar(Clients.JAR, JOB).refusal()).contains("HADOOP_CLASSPATH");
  }

  @Test
  void stockStreamingKeepsWhatAnEmptySplitPrints() throws Exception {
    JobResult result =
        clients.hadoopJar(
            clients.streamingJar(),
            "-libjars %s -files lib/m.awk".formatted(Clients.JAR)
                + " -D 'mrawk.map.args=-f m.awk' -D mrawk.reduce.args=1"
                + JOB
                + "-mapper io.mrawk.hadoop.AwkMapper -reducer io.mrawk.hadoop.AwkReducer");
    assertThat(result.text().lines()).containsExactlyInAnyOrder("lines\t0", "lines\t2");
  }

  /** Hadoop's local runner would leave its links and a partial output. */
  @Test
  void aClientThatIsEndedLeavesNothingBehind() throws Exception {
    // The script's command signals the client, which is its parent.
    new LocalJobs(directory).file("lib/stop.awk", "{ print; system(\"kill $PPID; sleep 60\") }");
    JobResult result =
        clients.mrawkStream("-files lib/stop.awk" + JOB + "-mapper 'awk -f stop.awk' -reducer cat");
    assertThat(result.failure()).contains("interrupted");
    assertThat(directory.toFile().list()).doesNotContain("out", "stop.awk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-mapper", "-mapper 'awk 1' -reducer"})
  void aScriptThatFillsTheHeapIsNamedInALine(String phase) throws Exception {
    JobResult result =
        clients.mrawkStreamAfter(
            List.of("env", "MRAWK_OPTS=-Xmx64m"),
            JOB + phase + " \"awk '{ for (;;) a[i++] = i i }'\"");
    assertThat(result.failure()).contains("out of memory in a heap of").doesNotContain("Exception");
  }

  @Test
  void temporaryFilesGoUnderTmpdir() throws Exception {
    Path temporary = Files.createDirectory(directory.resolve("t"));
    new LocalJobs(directory)
        .file("t.awk", "NR == 1 { print ENVIRON[\"TMPDIR\"] \"\\t\" ENVIRON[\"hadoop_tmp_dir\"] }");
    JobResult result =
        clients.mrawkStreamAfter(
            List.of("env", "TMPDIR=t"), "-files t.awk" + JOB + "-mapper 'awk -f t.awk'");
    assertThat(result.text()).startsWith(temporary + "\t" + temporary + "/");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aMissingTemporaryDirectoryIsNamed() throws Exception {
    JobResult result =
        clients.mrawkStreamAfter(List.of("env", "TMPDIR=gone"), JOB + "-mapper 'awk 1'");
    assertThat(result.refusal()).contains("/gone: No such file or directory; TMPDIR");
  }

  @ParameterizedTest
  @ValueSource(strings = {"64k", "2m"})
  void soIsAFullOne(String size) throws Exception {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "unshare -rm true").start().waitFor() == 0,
        "needs a mount namespace");
    new LocalJobs(directory)
        .file(
            "in/a",
            IntStream.range(0, 500_000).mapToObj(i -> i + "\n").collect(Collectors.joining()));
    String mount = "mkdir t && mount -t tmpfs -o size=" + size + " tmpfs t && TMPDIR=t exec \"$@\"";
    JobResult result =
        clients.mrawkStreamAfter(
            List.of("unshare", "-rm", "sh", "-c", mount, "sh"), JOB + "-mapper 'awk 1'");
    assertThat(result.failure())
        .contains("no space left", directory + "/t,", "TMPDIR")
        .doesNotContain("standard output");
  }

  @Test
  void aPatchedHadoopThatDoesNotLinkKeepsItsOwnShuffle() throws Exception {
    String name = "org/apache/hadoop/mapred/IFileInputStream.class";
    try (InputStream in = getClass().getClassLoader().getResourceAsStream(name)) {
      String patched =
          new String(in.readAllBytes(), ISO_8859_1).replace("readWithChecksum", "readWithVendorID");
      new LocalJobs(clients.configurationDirectory()).file(name, patched);
    }
    JobResult result = clients.hadoopJar(Clients.JAR, JOB + "-mapper 'awk 1' -reducer 'awk 1'");
    assertThat(result.text()).isEqualTo("x\t\ny\t\n");
    assertThat(result.log())
        .containsPattern(
            "shuffle: by Hadoop's own sort and merge, as .*IFileInputStream.readWithChecksum");
  }
}
