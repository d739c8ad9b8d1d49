package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrawk.job.ShellWords;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts job clients as processes, from the built jar and a stand-in for a Hadoop installation. */
public final class Clients {
  public static final Path JAR = Path.of("target/mrawk.jar").toAbsolutePath();

  private static final String JAVA_HOME = System.getProperty("java.home");

  /** Another version of Hadoop, and the tests' lowered classes, come in through properties. */
  private static final File HADOOP_JARS =
      new File(System.getProperty("tested.hadoop", "target/lib/hadoop"));

  private static final Path TEST_CLASSES =
      Path.of(System.getProperty("tested.classes", "target/test-classes")).toAbsolutePath();

  private final Path directory;
  private final Path home;
  private final Path streamingJar;
  private final List<String> hadoopJars = new ArrayList<>();
  private final Map<String, String> exported = new HashMap<>();

  /** Lays out an installation under {@code directory}, in which the clients also run. */
  public Clients(Path directory) throws IOException {
    this.directory = directory;
    home = directory.resolve("hadoop");
    Files.writeString(
        Files.createDirectories(configurationDirectory()).resolve("log4j.properties"),
        """
        log4j.rootLogger=INFO,console
        log4j.appender.console=org.apache.log4j.ConsoleAppender
        log4j.appender.console.layout=org.apache.log4j.SimpleLayout
        """);

    streamingJar =
        Files.createDirectories(home.resolve("share/hadoop/tools/lib"))
            .resolve("hadoop-streaming-3.jar");
    for (File jar : HADOOP_JARS.listFiles()) {
      if (jar.getName().startsWith("hadoop-streaming")) {
        Files.copy(jar.toPath(), streamingJar);
      } else {
        hadoopJars.add(jar.getAbsolutePath());
      }
    }
  }

  public Path configurationDirectory() {
    return home.resolve("etc");
  }

  public Path streamingJar() {
    return streamingJar;
  }

  /** Sets a variable in the environment of the clients that start from now on. */
  public void export(String name, String value) {
    exported.put(name, value);
  }

  /** What {@code hadoop jar} runs; Streaming's jar is not on its class path. */
  public JobResult hadoopJar(Path jar, String args) throws IOException, InterruptedException {
    return java(
        "", "org.apache.hadoop.util.RunJar " + ShellWords.quote(jar.toString()) + " " + args);
  }

  /** Runs a main class of the tests, with the library's jar. */
  public JobResult program(Class<?> main, String args) throws IOException, InterruptedException {
    String classPath = ":" + JAR + ":" + TEST_CLASSES;
    return java(classPath, main.getName() + " " + args);
  }

  public JobResult mrawkStream(String args) throws IOException, InterruptedException {
    return mrawkStreamAfter(List.of(), args);
  }

  /** Runs the launcher behind a command such as {@code env NAME=value}. */
  public JobResult mrawkStreamAfter(List<String> command, String args)
      throws IOException, InterruptedException {
    assumeTrue(System.getProperty("tested.hadoop") == null, "the launcher brings its own Hadoop");
    List<String> start = new ArrayList<>(command);
    start.addAll(List.of(Path.of("bin/mrawk").toAbsolutePath().toString(), "stream"));
    return run(start, args);
  }

  private JobResult java(String moreClassPath, String args)
      throws IOException, InterruptedException {
    String classPath =
        configurationDirectory() + ":" + String.join(":", hadoopJars) + moreClassPath;
    return run(
        List.of(
            JAVA_HOME + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classPath),
        args);
  }

  private JobResult run(List<String> start, String args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(start);
    command.addAll(ShellWords.split(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                JAVA_HOME,
                "LC_ALL",
                "POSIX",
                "HADOOP_HOME",
                home.toString(),
                "HADOOP_CONF_DIR",
                configurationDirectory().toString()));
    builder.environment().putAll(exported);
    Process client = builder.redirectErrorStream(true).start();
    String log = new String(client.getInputStream().readAllBytes(), UTF_8);
    return new JobResult(client.waitFor(), log, directory.resolve("out"));
  }
}
