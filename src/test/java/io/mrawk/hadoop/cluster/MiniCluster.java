package io.mrawk.hadoop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.JobResult;
import java.io.IOException;
import java.io.OutputStream;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * One node of HDFS and YARN, whose containers have Hadoop and nothing of ours or of Streaming's.
 */
final class MiniCluster implements AutoCloseable {
  private static final String QUICK_JVM = "-Xmx400m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  private static final String SETTINGS =
      """
      yarn.resourcemanager.hostname=localhost
      yarn.nodemanager.hostname=localhost
      yarn.timeline-service.hostname=localhost
      yarn.nodemanager.disk-health-checker.enable=false
      yarn.nodemanager.vmem-check-enabled=false
      yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=100
      yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms=100
      yarn.app.mapreduce.am.resource.mb=1024
      yarn.scheduler.capacity.maximum-am-resource-percent=0.5
      mapreduce.client.progressmonitor.pollinterval=200
      mapreduce.map.speculative=false
      mapreduce.reduce.speculative=false
      """;

  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn;
  private final Path directory;

  MiniCluster(Path directory) throws IOException {
    this(directory, "");
  }

  /** Takes more settings, as lines of {@code name=value}. */
  MiniCluster(Path directory, String moreSettings) throws IOException {
    this.directory = directory;
    requireLoopbackOnly();
    System.setProperty("test.build.data", directory.resolve("data").toString());
    Configuration conf = new Configuration();
    (SETTINGS + moreSettings)
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> conf.set(pair[0], pair[1]));
    UserGroupInformation.setConfiguration(conf);
    conf.set("hadoop.tmp.dir", directory.resolve("tmp").toString());
    conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, directory.resolve("hdfs").toString());
    hdfs = new MiniDFSCluster.Builder(conf).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    yarn = new MiniMRYarnCluster("mrawk");
    yarn.init(conf);
    yarn.start();
  }

  static void requireLoopbackOnly() throws IOException {
    for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      assertThat(network.isLoopback() || !network.isUp())
          .as("some of Hadoop's servers listen on every interface: run this test with .ci/cluster")
          .isTrue();
    }
  }

  FileSystem fileSystem() throws IOException {
    return hdfs.getFileSystem();
  }

  /** The port of the server whose address is in this setting. */
  int port(String setting) {
    return NetUtils.createSocketAddr(yarn.getConfig().get(setting)).getPort();
  }

  static org.apache.hadoop.fs.Path onHdfs(String name) {
    return new org.apache.hadoop.fs.Path(name);
  }

  void upload(String name, String text) throws IOException {
    upload(name, text.getBytes(UTF_8));
  }

  void upload(String name, byte[] bytes) throws IOException {
    try (OutputStream out = fileSystem().create(onHdfs(name))) {
      out.write(bytes);
    }
  }

  /** The result of a job that must have succeeded here, with a local copy of its output. */
  JobResult fetch(JobResult result, String output) throws IOException {
    assertThat(result.status()).as(result.log()).isZero();
    // With incomplete site files, a job would silently run locally.
    assertThat(result.log()).contains("job_").doesNotContain("job_local");
    Path copy = directory.resolve("fetched" + output);
    fileSystem().copyToLocalFile(false, onHdfs(output), onHdfs(copy.toString()), true);
    return new JobResult(result.status(), result.log(), copy);
  }

  /** What Hadoop logged in a job's containers. */
  String containerLogs(JobResult result) throws IOException {
    String jobNumber = result.log().replaceFirst("(?s).*Running job: job_(\\w+).*", "$1");
    StringBuilder logs = new StringBuilder();
    for (String root : logDirectories()) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        for (Path log :
            files.filter(file -> file.toString().matches(".*/syslog(\\.shuffle)?")).toList()) {
          if (log.toString().contains("application_" + jobNumber)) {
            logs.append(Files.readString(log));
          }
        }
      }
    }
    return logs.toString();
  }

  /** The directories that hold the containers' logs. */
  String[] logDirectories() {
    return yarn.getNodeManager(0).getConfig().getStrings("yarn.nodemanager.log-dirs");
  }

  /**
   * Writes the site files that point a client at this cluster. Quick tasks start sooner and run
   * slower.
   */
  void describeTo(Path configurationDirectory, boolean quickTasks) throws IOException {
    Configuration conf = new Configuration(yarn.getConfig());
    // With this set, containers would inherit the client's class path, and hide a jar not shipped.
    conf.setBoolean("yarn.is.minicluster", false);
    Map.of(
            "mapreduce.application.classpath",
            hadoopJars() + "/*",
            "yarn.application.classpath",
            configurationDirectory.toString(),
            "yarn.app.mapreduce.am.command-opts",
            QUICK_JVM)
        .forEach(conf::set);
    if (quickTasks) {
      conf.set("mapreduce.map.java.opts", QUICK_JVM);
      conf.set("mapreduce.reduce.java.opts", QUICK_JVM);
    }
    for (String site : List.of("core", "hdfs", "yarn", "mapred")) {
      try (OutputStream out =
          Files.newOutputStream(configurationDirectory.resolve(site + "-site.xml"))) {
        conf.writeXml(out);
      }
    }
  }

  private Path hadoopJars() throws IOException {
    Path jars = Files.createDirectories(directory.resolve("node-jars"));
    for (String entry : System.getProperty("java.class.path").split(":", -1)) {
      Path jar = Path.of(entry);
      String name = String.valueOf(jar.getFileName());
      if (name.endsWith(".jar") && !name.matches("(mrawk|hadoop-streaming|antlr|tests).*")) {
        Files.createSymbolicLink(jars.resolve(name), jar);
      }
    }
    return jars;
  }

  @Override
  public void close() {
    yarn.stop();
    hdfs.shutdown();
  }
}
