package io.mrawk.hadoop.cluster;

import static io.mrawk.hadoop.cluster.MiniCluster.onHdfs;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.api.ParquetFiles;
import io.mrawk.hadoop.Clients;
import io.mrawk.hadoop.JavaJobs;
import io.mrawk.hadoop.JobResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The three ways in, on HDFS and YARN. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterIT {
  private static final String FAILS_ONCE =
      """
      {
          print $1 "\\t" $2
          print "reporter:counter:g," ENVIRON["NAME"] ",1" > "/dev/stderr"
      }
      NR == 50000 && ENVIRON["mapreduce_task_attempt_id"] ~ /m_000000_0$/ {
          print "giving up once" > "/dev/stderr"
          exit 9
      }
      """;

  /** The last map's first attempt ends only when the reducer has fetched the other two. */
  private static final String WAITS_FOR_THE_REDUCER =
      """
      { print }
      END {
          job = ENVIRON["mapreduce_job_id"]
          sub(/job/, "application", job)
          fetched = "cat " gensub(/,|$/, "/" job "/*/syslog* ", "g", ENVIRON["LOGS"]) " 2>/dev/null | grep -c 'about to shuffle'"
          while (ENVIRON["mapreduce_task_attempt_id"] ~ /m_000002_0$/ && system("sleep 0.2; test $(" fetched ") -ge 2")) continue
      }
      """;

  /** The first map's two attempts do all their work, wait for each other, and race to commit. */
  private static final String WAITS_FOR_A_SECOND_ATTEMPT =
      """
      { print $1 "\\t" 2 / $2; print > "output/rows"; print "reporter:counter:g,rows,1" > "/dev/stderr" }
      END {
          attempt = ENVIRON["mapreduce_task_attempt_id"]
          if (attempt !~ /m_000000/) exit
          system("touch " ENVIRON["MARKS"] "/" attempt)
          while (system("sleep 0.2; test $(ls " ENVIRON["MARKS"] " | wc -l) -ge 2")) continue
      }
      """;

  @TempDir private static Path directory;
  private static MiniCluster cluster;
  private static Clients clients;

  @BeforeAll
  static void start() throws IOException {
    cluster = new MiniCluster(directory);
    clients = new Clients(directory);
    cluster.describeTo(clients.configurationDirectory(), true);
    local("sum.awk", JavaJobs.SUM);
    cluster.upload("/small/a", "b 1\na 2\nb 3\n");
    cluster.upload("/small/empty", "");
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void ourJarRetriesATaskAndKeepsOutputAndCountersExact() throws Exception {
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "k" + i % 1000 + " 2\n")
            .collect(Collectors.joining());
    cluster.upload("/rows/a", rows);
    cluster.upload("/rows/b", rows);
    local("map/s.awk", FAILS_ONCE);
    local("reduce/s.awk", JavaJobs.SUM);

    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-D mapreduce.map.output.compress=true -D mapreduce.task.io.sort.mb=1"
                    + " -files map/s.awk#m,reduce/s.awk#lib/r -input /rows -output /retried"
                    + " -cmdenv 'NAME=rows read' -numReduceTasks 3"
                    + " -mapper 'awk -f m' -combiner 'awk -f lib/r' -reducer 'awk -f lib/r'"),
            "/retried");

    assertThat(cluster.containerLogs(result))
        .contains("shuffle.TextCollector", "shuffle.TextShuffle")
        .doesNotContain("Using Hadoop's sort and merge");
    assertThat(result.parts()).hasSize(3);
    assertThat(result.text().lines()).hasSize(1000).allMatch(line -> line.endsWith("\t400"));
    assertThat(result.log()).contains("exited with status 9", "stderr: giving up once");
    assertThat(result.counters())
        .containsEntry("g/rows read", 200_000L)
        .containsEntry("Job Counters/Failed map tasks", 1L)
        .containsEntry("Map-Reduce Framework/Map input records", 200_000L)
        .containsEntry("Map-Reduce Framework/Map output records", 200_000L)
        .containsEntry("Map-Reduce Framework/Reduce output records", 1000L);
  }

  @Test
  void aProfileCountsARetriedTaskOnce() throws Exception {
    cluster.upload("/profiled/a", "x 1\ny 2\nz 3\n".repeat(1000));
    cluster.upload("/profiled/b", "x 1\ny 2\n".repeat(1000));
    local("rows.awk", "/x/ {\n  xs++\n}\n{ print $1 \"\\t\" $2 }\n");
    // The combiner fails when the mapper of its attempt has ended, and has saved its profile.
    local(
        "combine.awk",
        "{ print }\nEND { exit ENVIRON[\"mapreduce_task_attempt_id\"] ~ /m_000000_0$/ }\n");
    Path report = directory.resolve("profile.txt");

    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-files rows.awk,combine.awk -input /profiled -output /profiled.out -mapper 'awk -f rows.awk'"
                    + " -combiner 'awk -f combine.awk' -reducer 'awk /z/' -numReduceTasks 2 -profile "
                    + report),
            "/profiled.out");

    assertThat(result.counters()).containsEntry("Job Counters/Failed map tasks", 1L);
    assertThat(result.parts()).hasSize(2);
    assertThat(Files.readString(report).replaceAll(" +(\\S+% +)?", " "))
        .contains(
            " 5000 2000 1 /x/ {\n 2000 2 xs++\n", " 5000 1 { print }\n", " 5000 1000 1 /z/\n");
  }

  @Test
  void aSampleReadsTheClustersFilesAndRunsLocally() throws Exception {
    JobResult result =
        clients.hadoopJar(
            Clients.JAR,
            "-files sum.awk -input /small -output /unused -sample 2 -mapper 'awk 1' -reducer 'awk -f sum.awk'");

    assertThat(result.status()).as(result.log()).isZero();
    assertThat(result.log()).contains("Running job: job_local", "==> part-00000 <==");
    assertThat(result.counters()).containsEntry("Map-Reduce Framework/Reduce input records", 2L);
    assertThat(cluster.fileSystem().exists(new org.apache.hadoop.fs.Path("/unused"))).isFalse();
  }

  @Test
  void hivesRowsAreSortedAndTheirSkewIsReported() throws Exception {
    cluster.upload("/hive/a", "a\0019\001\\N\na\00110\001x\n" + "b\0011\001y\n".repeat(120_000));

    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-D mrawk.key.separator='\\001' -D mapreduce.job.maps=1 -input /hive -output /skewed"
                    + " -partition-by 1 -sort-by 1,2nr -whole-lines -numReduceTasks 2"
                    + " -mapper 'awk 1' -reducer 'awk NR<3'"),
            "/skewed");

    assertThat(result.parts().values())
        .containsExactly("b\0011\001y\n".repeat(2), "a\00110\001x\na\0019\001\\N\n");
    assertThat(result.log())
        .contains("skew: partition 0 has 120,000 of the 120,002 records")
        .contains("about 100% have the key 'b'")
        .doesNotContain("mrawk stream: warning");
  }

  @Test
  void aWholeProgramCountsARetriedSplitOnce() throws Exception {
    cluster.upload("/whole/b", "key n\n" + "y 0.5\n".repeat(50_000));
    cluster.upload("/whole/a", "key n\n" + "x 1234567\ny 1\n".repeat(1000) + "z 9\n");
    local(
        "whole.awk",
        """
      BEGIN { print "start"; fails = ENVIRON["mapreduce_task_attempt_id"] ~ /m_00000._0$/ }
      FNR > 1 { s[$1] += $2 }
      /z/ { print FILENAME; x = 1 / !fails }
      END { for (k in s) print k, s[k]; print NR }
      """);
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-files whole.awk -input /whole -output /whole.out -program 'awk -f whole.awk'"),
            "/whole.out");
    assertThat(result.text()).isEqualTo("start\n/whole/a\nx 1234567000\ny 26000\nz 9\n52003\n");
    assertThat(result.counters()).containsEntry("Job Counters/Failed map tasks", 1L);
  }

  @Test
  void aProgramReadsATableOfParquet() throws Exception {
    cluster.upload("/table/dt=a/0", ParquetFiles.bytes("rows-zstd-delta"));
    cluster.upload("/table/dt=b/0", ParquetFiles.bytes("new"));
    local("table.awk", "{ s[$\"dt\" $\"extra\"] += $\"id\" } END { for (k in s) print k, s[k] }");
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-files table.awk -input '/table/*' -output /table.out -program 'awk -f table.awk'"),
            "/table.out");

    assertThat(result.text()).isEqualTo("a 1124250\nbx 3\n");
  }

  @Test
  void aProgramByKeyCountsARetriedMapAndReducerOnce() throws Exception {
    cluster.upload("/keyed/a", "x 1\ny 2\nz 3\n".repeat(10_000) + "last 0\n");
    cluster.upload("/keyed/b", "x 1\ny 2\nz 3\n".repeat(10_000));
    local(
        "keyed.awk",
        """
      BEGIN { task = ENVIRON["mapreduce_task_attempt_id"] }
      { s[$1] += $2 }
      /last/ { x = 1 / (task !~ /m_00000._0$/) }
      END { for (k in s) print k, s[k] / (task !~ /r_000000_0$/) }
      """);
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-files keyed.awk -input /keyed -output /keyed.out -program 'awk -f keyed.awk' -numReduceTasks 2"),
            "/keyed.out");
    assertThat(result.text().lines())
        .containsExactlyInAnyOrder("x 20000", "y 40000", "z 60000", "last 0");
    assertThat(result.counters())
        .containsEntry("Job Counters/Failed map tasks", 1L)
        .containsEntry("Job Counters/Failed reduce tasks", 1L);
  }

  @Test
  void badRecordsSideOutputsAndOtherFilesSurviveARetry() throws Exception {
    cluster.upload("/days/a", "mon 1\n".repeat(30_000) + "tue 0\ntue 2\n");
    cluster.upload("/days/b", "wed 0\n");
    local(
        "days.awk",
        """
      { print > ("output/" $1 "/rows"); print $1 "\\t" 2 / $2 }
      /tue/ { print > "logs/tue" }
      END { fails = ENVIRON["mapreduce_task_attempt_id"] ~ /m_000000_0$/; print NR, fails >> "read"; exit fails }
      """);
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-D mrawk.bad.records.max=2 -D mapreduce.job.maps=1 -files days.awk,sum.awk -input /days -output /days.out -mapper 'awk -f days.awk' -reducer 'awk -f sum.awk'"),
            "/days.out");
    assertThat(result.text()).isEqualTo("mon\t60000\ntue\t1\n");
    assertThat(result.output().resolve("mon/rows-m-00000")).hasContent("mon 1\n".repeat(30_000));
    assertThat(result.output().resolve("tue/rows-m-00000")).hasContent("tue 2\n");
    assertThat(result.output().resolve("_files/read-m-00000")).hasContent("30002 0\n");
    assertThat(result.output().resolve("_files/logs/tue-m-00000")).hasContent("tue 2\n");
    assertThat(result.output().resolve("_bad-records/part-m-00000"))
        .content()
        .hasLineCount(1)
        .contains("/days/a, byte 180000\t")
        .endsWith("zero\ttue 0\n");
    assertThat(result.counters())
        .containsEntry("mrawk/Bad records", 2L)
        .containsEntry("Job Counters/Failed map tasks", 1L);
  }

  @Test
  void aSpeculativeAttemptCountsOnce() throws Exception {
    cluster.upload("/raced/slow", "a 1\n".repeat(30_000) + "a 0\n");
    cluster.upload("/raced/quick", "b 2\n");
    local("race.awk", WAITS_FOR_A_SECOND_ATTEMPT);
    String options =
        """
        -D mapreduce.map.speculative=true -D mapreduce.job.speculative.retry-after-speculate=600000
        -D mapreduce.job.maps=1 -D mrawk.bad.records.max=1 -files race.awk,sum.awk -cmdenv MARKS=%s
        -input /raced -output /raced.out -mapper 'awk -f race.awk' -reducer 'awk -f sum.awk'
        """
            .formatted(Files.createDirectory(directory.resolve("marks")));
    JobResult result = cluster.fetch(clients.hadoopJar(Clients.JAR, options), "/raced.out");

    assertThat(cluster.containerLogs(result)).containsPattern("speculating task_\\w+_m_000000");
    assertThat(result.text()).isEqualTo("a\t60000\nb\t1\n");
    assertThat(result.output().toFile().list())
        .containsOnly("_SUCCESS", "_bad-records", "part-00000", "rows-m-00000", "rows-m-00001");
    assertThat(result.output().resolve("rows-m-00000")).hasContent("a 1\n".repeat(30_000));
    assertThat(result.output().resolve("_bad-records/part-m-00000")).content().hasLineCount(1);
    // On a busy machine, Hadoop starts a second attempt of the quick map too.
    assertThat(result.counters().get("Job Counters/Launched map tasks")).isGreaterThanOrEqualTo(3L);
    assertThat(result.counters())
        .doesNotContainKey("Job Counters/Failed map tasks")
        .containsEntry("g/rows", 30_001L)
        .containsEntry("mrawk/Bad records", 1L)
        .containsEntry("Map-Reduce Framework/Map input records", 30_002L);
  }

  /** Hadoop's client shows neither the last attempt's error nor a script's log. */
  @Test
  void theLauncherShowsTheLastAttemptsError() throws Exception {
    cluster.upload("/zero/a", "4 a\n0 bad\n");
    local("bin/divide", "#!/usr/bin/awk -f\n{ print 8 / $1 }\n");

    JobResult result =
        clients.mrawkStream(
            "-D mapreduce.map.maxattempts=1 -D mapreduce.job.maps=1 -input /zero -output /failed"
                + " -file bin/divide -mapper bin/divide -reducer NONE");

    assertThat(result.failure())
        .contains("divide:2:", "division by zero", "0 bad", "/zero/a, byte 4");
    assertThat(cluster.fileSystem().exists(onHdfs("/failed/_SUCCESS"))).isFalse();
  }

  @Test
  void filesThatAreOnTheClusterStayThere() throws Exception {
    cluster.upload("/one/t", "first\n");
    cluster.upload("/two/t", "second\n");
    local(
        "t.awk",
        "NR == 1 { getline a < \"a\"; getline b < \"b\"; print a, b \"\\t\" ENVIRON[\"mapreduce_job_cache_files\"] }");
    String hdfs = cluster.fileSystem().getUri().toString();
    JobResult result =
        clients.hadoopJar(
            Clients.JAR,
            "-D mapreduce.job.maps=1 -files t.awk,%s/one/t#a,%<s/two/t#b -input /small/a -output /cached -mapper 'awk -f t.awk' -reducer NONE"
                .formatted(hdfs));
    assertThat(cluster.fetch(result, "/cached").text())
        .startsWith("first second\t")
        .contains("/one/t#a", "/two/t#b");
    assertThat(result.log())
        .contains("Submitted application application_", "The url to track the job: http");
  }

  @Test
  void splitsShareAContainerAndKeepTheirPartFiles() throws Exception {
    cluster.upload("/parts/a", "the shorter\n");
    cluster.upload("/parts/b", "a longer one\n");
    local("count.awk", "END { print $0 \"\\t\" NR }");
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                "-files count.awk -input /parts -output /parts.out -mapper 'awk -f count.awk' -reducer NONE"),
            "/parts.out");
    assertThat(result.parts())
        .containsOnly(
            Map.entry("part-00000", "a longer one\t1\n"),
            Map.entry("part-00001", "the shorter\t1\n"));
    assertThat(result.counters()).containsEntry("Job Counters/Launched map tasks", 1L);
  }

  /** But for the failures that this job allows, its two files would share a task. */
  @Test
  void anEndlessLoopGivesUpItsContainerAndLosesOnlyItsOwnFile() throws Exception {
    cluster.upload("/endless/bad", "lost\nloop\n");
    cluster.upload("/endless/good", "kept\nalso\n");
    local("loop.awk", "{\n  while (/loop/) n++\n  print $0 \"\\t\" NR\n}\n");
    JobResult result =
        clients.hadoopJar(
            Clients.JAR,
            "-D mapreduce.task.timeout=10000 -D mapreduce.map.maxattempts=1 -D mapreduce.map.failures.maxpercent=50"
                + " -files loop.awk -input /endless -output /endless.out -mapper 'awk -f loop.awk' -reducer NONE");
    assertThat(cluster.fetch(result, "/endless.out").text()).isEqualTo("kept\t1\nalso\t2\n");
    assertThat(result.log()).containsPattern("loop.awk:2:\\d+: error: timed out");
    assertThat(result.counters()).containsEntry("Job Counters/Failed map tasks", 1L);
  }

  /** A local run can read a file that is not shipped, so only a cluster shows this. */
  @Test
  void aScriptThatIsNotShippedStopsTheJob() throws Exception {
    JobResult result =
        clients.hadoopJar(Clients.JAR, "-input /small -output /none -mapper 'awk -f sum.awk'");
    assertThat(result.refusal()).contains("ship sum.awk");
  }

  @Test
  void tooManyCountersAcrossTasksAreNamed() throws Exception {
    local(
        "count.awk",
        "END { for (i = 0; i < 70; i++) print \"reporter:counter:g,c\" NR \"-\" i \",1\" > \"/dev/stderr\" }");
    JobResult result =
        clients.hadoopJar(
            Clients.JAR,
            "-D mapreduce.job.maps=1 -D mapreduce.map.maxattempts=1 -files count.awk"
                + " -input /small -output /counted -mapper 'awk -f count.awk' -reducer NONE");
    assertThat(result.failure()).containsPattern("'g,c\\d-\\d+' passes the limit of 120");
  }

  @Test
  void stockStreamingRunsOurClasses() throws Exception {
    JobResult result =
        clients.hadoopJar(
            clients.streamingJar(),
            "-libjars %s -files sum.awk -D mapreduce.job.maps=1".formatted(Clients.JAR)
                + " -D 'mrawk.map.args=-v mapping=1 -f sum.awk' -D 'mrawk.reduce.args=-f sum.awk'"
                + " -input /small -output /classes -io text"
                + " -mapper io.mrawk.hadoop.AwkMapper -reducer io.mrawk.hadoop.AwkReducer");
    assertSums(cluster.fetch(result, "/classes"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapred", "mapreduce"})
  void aJavaJobRunsScripts(String api) throws Exception {
    assertSums(
        cluster.fetch(clients.program(JavaJobs.class, api + " sum.awk /small /" + api), "/" + api));
  }

  /** A map's output can be lost or damaged after the map has succeeded. */
  @ParameterizedTest(name = "{0}, fetched to {1}")
  @CsvSource({"lost, memory", "damaged, memory", "damaged, disk"})
  void aReducerSurvivesAMapThatHasToRunAgain(String harm, String target) throws Exception {
    String name = harm + "-" + target;
    for (int file = 0; file < 3; file++) {
      cluster.upload(
          "/" + name + "/" + file,
          IntStream.range(0, 20_000)
              .mapToObj(i -> "k" + i % 100 + "\t1\n")
              .collect(Collectors.joining()));
    }
    local("wait.awk", WAITS_FOR_THE_REDUCER);
    String options =
        """
        -D mapreduce.job.map.output.collector.class=%s -D spoil=%s
        -D mapreduce.job.reduce.shuffle.consumer.plugin.class=io.mrawk.hadoop.shuffle.TextShuffle
        -D mapreduce.reduce.shuffle.memory.limit.percent=%s
        -D mapreduce.reduce.shuffle.maxfetchfailures=1
        -D mapreduce.reduce.shuffle.max-fetch-failures-notifications=1
        -libjars %s -files wait.awk,sum.awk -cmdenv LOGS=%s -input /%s -output /%<s.out
        -mapper 'awk -f wait.awk' -reducer 'awk -f sum.awk'
        """
            .formatted(
                SpoilingCollector.class.getName(),
                harm,
                target.equals("disk") ? "0.00001" : "0.25",
                jarOf(SpoilingCollector.class),
                String.join(",", cluster.logDirectories()),
                name);
    JobResult result = clients.hadoopJar(Clients.JAR, options);
    assertThat(cluster.fetch(result, "/" + name + ".out").text().lines())
        .hasSize(100)
        .allMatch(line -> line.endsWith("\t600"));
    assertThat(cluster.containerLogs(result))
        .contains("shuffle.TextShuffle")
        .doesNotContain("Using Hadoop's sort and merge");
    assertThat(result.counters())
        .containsEntry("Job Counters/Launched map tasks", 4L)
        .containsEntry("Job Counters/Launched reduce tasks", 1L)
        .containsEntry("Map-Reduce Framework/Reduce input records", 60_000L);
    assertThat(result.counters().get("Map-Reduce Framework/Failed Shuffles")).isPositive();
  }

  private static Path jarOf(Class<?> type) throws IOException {
    String name = type.getName().replace('.', '/') + ".class";
    Path jar = directory.resolve(type.getSimpleName() + ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        InputStream in = type.getClassLoader().getResourceAsStream(name)) {
      out.putNextEntry(new ZipEntry(name));
      in.transferTo(out);
    }
    return jar;
  }

  private static void assertSums(JobResult result) throws IOException {
    long maps = result.counters().get("Job Counters/Launched map tasks");
    assertThat(result.text().lines()).containsOnly("a\t2", "b\t4", "maps\t" + maps);
    assertThat(result.counters()).containsEntry("g/records", 3L);
  }

  private static void local(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), text);
  }
}
