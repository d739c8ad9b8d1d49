package io.mrawk.hadoop.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.bench.Data;
import io.mrawk.bench.Results;
import io.mrawk.hadoop.Clients;
import io.mrawk.hadoop.JobResult;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * What {@code bin/benchmark jobs} runs: container seconds on one node of HDFS and YARN, for stock
 * Streaming with mawk and for our jar. Both get the same arguments and site files.
 */
public final class JobBenchmark {
  private static final int RUNS = 2;
  private static final String LIB = "org.apache.hadoop.mapred.lib.";
  private static final String TWO_FIELDS = "-D stream.num.map.output.key.fields=2 ";

  /** Room for one task at a time, so that tasks do not slow each other. */
  private static final String ONE_AT_A_TIME =
      "-D mapreduce.map.memory.mb=2048 -D mapreduce.reduce.memory.mb=2048 -D mapreduce.job.reduce.slowstart.completedmaps=1 ";

  private static final String FILES =
      "-files select.awk,columns.awk,totals.awk,split-words.awk,count-words.awk ";
  private static final String TABLE = FILES + "-input /table.tsv ";
  private static final String SUM =
      TABLE + "-mapper 'mawk -f columns.awk' -reducer 'mawk -f totals.awk'";

  private JobBenchmark() {}

  private static Map<String, String> jobs() {
    Map<String, String> jobs = new LinkedHashMap<>();
    jobs.put("select rows", TABLE + "-mapper 'mawk -f select.awk' -reducer NONE");
    jobs.put("select columns", TABLE + "-mapper 'mawk -f columns.awk' -reducer NONE");
    jobs.put("sum by two fields", TWO_FIELDS + SUM);
    jobs.put(
        "the same with KeyFieldBased classes",
        TWO_FIELDS
            + "-D mapreduce.partition.keypartitioner.options=-k1,1 -D mapreduce.job.reduces=2"
            + " -D mapreduce.job.output.key.comparator.class="
            + LIB
            + "KeyFieldBasedComparator"
            + " -D mapreduce.partition.keycomparator.options=-k1,2 "
            + SUM
            + " -partitioner "
            + LIB
            + "KeyFieldBasedPartitioner");
    jobs.put(
        "word count with a counter",
        FILES
            + "-input /text.txt -mapper 'mawk -f split-words.awk' -reducer 'mawk -f count-words.awk'");
    return jobs;
  }

  /** Takes the size of the table in megabytes, and which race to run: jobs or keys. */
  public static void main(String[] args) throws Exception {
    run(args);
    // Some of the cluster's threads outlive it.
    System.exit(0);
  }

  private static void run(String[] args) throws Exception {
    int megabytes = Integer.parseInt(args[0]);
    Path data = Files.createDirectories(Path.of("target/benchmark").toAbsolutePath());
    Path directory = Files.createTempDirectory(data, "cluster");
    FileUtils.copyDirectory(new File("src/test/resources/bench/tasks"), directory.toFile());
    try (MiniCluster cluster = new MiniCluster(directory)) {
      Clients clients = new Clients(directory);
      cluster.describeTo(clients.configurationDirectory(), false);
      if (args[1].equals("keys")) {
        System.out.print(raceByKey(clients, cluster).markdown());
        return;
      }
      upload(cluster.fileSystem(), Data.in(data, megabytes).resolve("table.tsv"));
      upload(cluster.fileSystem(), Data.in(data, Math.max(1, megabytes / 8)).resolve("text.txt"));
      System.out.print(race(clients, cluster.fileSystem()).markdown());
    } finally {
      FileUtils.deleteQuietly(directory.toFile());
    }
  }

  /** A sum over more keys than a task's heap holds, in which one map fails once at its end. */
  private static Results raceByKey(Clients clients, MiniCluster cluster) throws Exception {
    StringBuilder rows = new StringBuilder();
    Random random = new Random(1);
    for (int row = 0; row < 8_000_000; row++) {
      rows.append('u')
          .append(random.nextInt(1_000_000_000))
          .append(" c ")
          .append(row % 999)
          .append('\n');
    }
    cluster.upload("/keys", rows.append("last c 0\n").toString());
    Map<String, String> sides = new LinkedHashMap<>();
    sides.put(
        "By hand", "-mapper 'awk -f retry.awk -f pairs.awk' -reducer 'awk -f sorted-sums.awk'");
    sides.put("-program", "-program 'awk -f retry.awk -f sums.awk'");
    String common =
        ONE_AT_A_TIME
            + "-D mapreduce.map.java.opts=-Xmx256m -D mapreduce.reduce.java.opts=-Xmx256m"
            + " -files retry.awk,pairs.awk,sorted-sums.awk,sums.awk -input /keys -numReduceTasks 4 ";
    Results results = new Results(List.copyOf(sides.keySet()));
    Set<Long> outputs = new HashSet<>();
    for (int turn = 0; turn < RUNS * sides.size(); turn++) {
      String side = List.copyOf(sides.values()).get(turn % sides.size());
      JobResult result =
          cluster.fetch(
              clients.hadoopJar(Clients.JAR, common + side + " -output /keys" + turn),
              "/keys" + turn);
      assertThat(result.counters())
          .as(result.log())
          .containsEntry("Job Counters/Failed map tasks", 1L);
      results.record("sum by 8 million keys", turn % sides.size(), containerSeconds(result));
      outputs.add(result.text().lines().mapToLong(String::hashCode).sum());
    }
    assertThat(outputs).as("the lines of each run").hasSize(1);
    return results;
  }

  private static Results race(Clients clients, FileSystem hdfs) throws Exception {
    List<Path> jars = List.of(clients.streamingJar(), Clients.JAR);
    Results results = new Results(List.of("Stock with mawk", "mrawk"));
    for (Map.Entry<String, String> job : jobs().entrySet()) {
      System.err.println("running: " + job.getKey());
      Set<Map<String, String>> outputs = new HashSet<>();
      for (int turn = 0; turn < RUNS * jars.size(); turn++) {
        hdfs.delete(new org.apache.hadoop.fs.Path("/out"), true);
        JobResult result =
            clients.hadoopJar(
                jars.get(turn % jars.size()), ONE_AT_A_TIME + job.getValue() + " -output /out");
        assertThat(result.status()).as(result.log()).isZero();
        results.record(job.getKey(), turn % jars.size(), containerSeconds(result));
        outputs.add(checksums(hdfs));
      }
      assertThat(outputs).as("the outputs of %s", job.getKey()).hasSize(1);
    }
    return results;
  }

  private static double containerSeconds(JobResult result) {
    return result.counters().entrySet().stream()
            .filter(counter -> counter.getKey().matches(".*Total time spent by all \\w+ tasks.*"))
            .mapToLong(Map.Entry::getValue)
            .sum()
        / 1000.0;
  }

  private static Map<String, String> checksums(FileSystem hdfs) throws IOException {
    Map<String, String> checksums = new TreeMap<>();
    for (FileStatus file : hdfs.listStatus(new org.apache.hadoop.fs.Path("/out"))) {
      checksums.put(file.getPath().getName(), hdfs.getFileChecksum(file.getPath()).toString());
    }
    return checksums;
  }

  private static void upload(FileSystem hdfs, Path file) throws IOException {
    hdfs.copyFromLocalFile(
        new org.apache.hadoop.fs.Path(file.toUri()), new org.apache.hadoop.fs.Path("/"));
  }
}
