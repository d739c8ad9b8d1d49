package io.mrawk.hadoop.cluster;

import static io.mrawk.hadoop.cluster.KerberosRealm.USER;
import static io.mrawk.hadoop.cluster.MiniCluster.onHdfs;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.Clients;
import io.mrawk.hadoop.JavaJobs;
import io.mrawk.hadoop.JobResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSTestUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs on a node whose HDFS and YARN ask for Kerberos, and whose shuffle is encrypted. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KerberosIT {
  private static final String HOME = "/user/" + USER;
  private static final String MAPPER =
      """
      {
          print $1 "\\t" 2 / $2
          print > ("output/" $1 "/rows")
      }
      END { print "reporter:counter:g,rows," NR > "/dev/stderr" }
      """;
  private static final String SUMS =
      " -mapper 'awk -v OFS=\\t $1=$1' -reducer 'awk -f sum.awk' -file sum.awk";

  @TempDir private static Path directory;
  private static KerberosRealm realm;
  private static MiniCluster cluster;
  private static Clients clients;

  @BeforeAll
  static void start() throws Exception {
    realm = new KerberosRealm(directory);
    cluster = new MiniCluster(directory, realm.clusterSettings());
    clients = new Clients(directory);
    cluster.describeTo(clients.configurationDirectory(), true);
    clients.export("JAVA_TOOL_OPTIONS", realm.javaOption());
    Path ticket = directory.resolve("ticket");
    realm.saveTicket(ticket);
    clients.export("KRB5CCNAME", ticket.toString());

    Files.writeString(directory.resolve("days.awk"), MAPPER);
    Files.writeString(directory.resolve("sum.awk"), JavaJobs.SUM);
    cluster.upload(HOME + "/days/a", "mon 1\n".repeat(120_000) + "tue 0\ntue 2\n");
    cluster.fileSystem().setOwner(onHdfs(HOME), USER, null);
    cluster.fileSystem().setPermission(onHdfs(HOME), new FsPermission("700"));
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
    if (realm != null) {
      realm.close();
    }
  }

  /** Side outputs, bad records, counters and the skew report each make a task write to HDFS. */
  @Test
  void aUserWithATicketRunsAJob() throws Exception {
    // The small sort buffer makes the map merge its spills, and the debug log shows what is
    // fetched.
    JobResult result =
        cluster.fetch(
            clients.hadoopJar(
                Clients.JAR,
                """
                -D mrawk.bad.records.max=1 -D mapreduce.job.maps=1 -D mapreduce.task.io.sort.mb=1
                -D mapreduce.reduce.log.level=DEBUG -files days.awk,sum.awk -input days -output sums
                -numReduceTasks 2 -mapper 'awk -f days.awk' -reducer 'awk -f sum.awk'
                """),
            HOME + "/sums");

    assertThat(result.parts().values()).containsExactly("", "mon\t240000\ntue\t1\n");
    assertThat(result.output().resolve("mon/rows-m-00000")).hasContent("mon 1\n".repeat(120_000));
    assertThat(result.output().resolve("tue/rows-m-00000")).hasContent("tue 2\n");
    assertThat(result.output().resolve("_bad-records/part-m-00000"))
        .content()
        .endsWith("zero\ttue 0\n");
    assertThat(result.counters()).containsEntry("g/rows", 120_002L);
    assertThat(result.log())
        .contains(
            "skew: partition 1 has 120,001 of the 120,001 records", "about 100% have the key 'mon'")
        .doesNotContain("mrawk stream: warning", "cannot authenticate");
    assertThat(cluster.containerLogs(result))
        .contains("shuffle.TextCollector", "shuffle.TextShuffle", "Kind: HDFS_DELEGATION_TOKEN")
        .containsPattern("https://localhost:\\d+/mapOutput")
        .doesNotContain("Using Hadoop's sort and merge");
    assertThat(
            cluster.fileSystem().getFileStatus(onHdfs(HOME + "/sums/mon/rows-m-00000")).getOwner())
        .isEqualTo(USER);
  }

  /** With local files, the first server that the client meets is YARN's. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "fs.defaultFS, ''",
    "yarn.resourcemanager.address, -fs file:/// -D yarn.resourcemanager.connect.max-wait.ms=0"
  })
  void aUserWithNoTicketIsRefused(String server, String options) throws Exception {
    JobResult result = withNoTicket(options + " -input days -output refused");
    assertThat(result.refusal())
        .contains("connecting to the server localhost/127.0.0.1:" + cluster.port(server))
        .contains("error: the cluster asks for a Kerberos ticket, which kinit gets");
  }

  @Test
  void aLocalRunOnLocalFilesNeedsNoTicket() throws Exception {
    Files.writeString(directory.resolve("in"), "a 1\na 2\n");
    JobResult result = withNoTicket("-jt local -fs file:/// -input in -output summed");
    assertThat(result.status()).as(result.log()).isZero();
    assertThat(directory.resolve("summed/part-00000")).hasContent("a\t3\n");
  }

  @Test
  void aLocalRunOnHdfsNeedsTheNativeLibrary() throws Exception {
    String job = "-jt local -input days -output local" + SUMS;
    assertThat(clients.mrawkStream(job).failure()).contains(HOME + "/days", "LD_LIBRARY_PATH");

    String libraries = "LD_LIBRARY_PATH=" + System.getProperty("java.library.path");
    JobResult result = clients.mrawkStreamAfter(List.of("env", libraries), job);
    assertThat(result.status()).as(result.log()).isZero();
    assertThat(DFSTestUtil.readFile(cluster.fileSystem(), onHdfs(HOME + "/local/part-00000")))
        .isEqualTo("mon\t120000\ntue\t2\n");
  }

  private static JobResult withNoTicket(String options) throws Exception {
    return clients.mrawkStreamAfter(
        List.of("env", "KRB5CCNAME=" + directory.resolve("no-ticket")), options + SUMS);
  }
}
