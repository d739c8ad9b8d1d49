package io.mrawk.hadoop;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The main class of {@code hadoop jar mrawk.jar}, {@code mrawk stream} and {@code mrawk test}. An
 * installation keeps Streaming's jar off the class path, so this class names none of Hadoop's and
 * finds that jar first.
 */
public final class StreamMain {
  private StreamMain() {}

  /** Runs the job that the arguments describe, and exits with Streaming's status. */
  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    // On Linux, Java ignores TMPDIR. A directory that was chosen for the JVM itself comes first.
    String temporary = System.getenv().getOrDefault("TMPDIR", "");
    if (!temporary.isEmpty() && System.getProperty("java.io.tmpdir").equals("/tmp")) {
      System.setProperty("java.io.tmpdir", Path.of(temporary).toAbsolutePath().toString());
    }
    ThreadDeaths deaths = new ThreadDeaths(Thread.currentThread(), System.err);
    // Linking the handler's code takes memory, so it runs once, silently, while there is some.
    deaths.uncaughtException(new Thread(() -> {}), new OutOfMemoryError());
    Thread.setDefaultUncaughtExceptionHandler(deaths);
    System.exit(run(List.of(args)));
  }

  /**
   * Reports a thread's death as Java does, unless it is a background thread that ran out of memory.
   * A local task that fills the heap can kill any of Hadoop's threads, and the job itself reports
   * the full heap in one line.
   */
  record ThreadDeaths(Thread main, PrintStream err) implements Thread.UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
      if (thread.equals(main) || !(failure instanceof OutOfMemoryError)) {
        err.print("Exception in thread \"" + thread.getName() + "\" ");
        failure.printStackTrace(err);
      }
    }
  }

  private static int run(List<String> args)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    ClassLoader loader = StreamMain.class.getClassLoader();
    if (loader.getResource("org/apache/hadoop/streaming/StreamJob.class") == null) {
      if (loader.getResource("org/apache/hadoop/conf/Configuration.class") == null) {
        return refuse("Hadoop is not on the class path: use 'hadoop jar' or 'mrawk stream'");
      }
      Path jar = streamingJar(Class.forName("org.apache.hadoop.conf.Configuration", false, loader));
      if (jar == null) {
        return refuse(
            "found no hadoop-streaming.jar in this installation: add it to HADOOP_CLASSPATH");
      }
      loader = new WithStreaming(jar, loader);
      Thread.currentThread().setContextClassLoader(loader);
    }
    boolean tests = args.indexOf("test") == 0;
    String name =
        tests ? "io.mrawk.hadoop.jobtest.TestCommand" : "io.mrawk.hadoop.driver.StreamCommand";
    @SuppressWarnings("unchecked")
    ToIntFunction<List<String>> command =
        (ToIntFunction<List<String>>) loader.loadClass(name).getConstructor().newInstance();
    return command.applyAsInt(tests ? args.subList(1, args.size()) : args);
  }

  /** Looks where Apache's archive and the packaged distributions keep it. */
  private static @Nullable Path streamingJar(Class<?> ofHadoop) throws URISyntaxException {
    Path common = Path.of(location(ofHadoop).toURI()).getParent();
    List<Path> directories = new ArrayList<>();
    if (common != null) {
      directories.add(common.resolveSibling("tools/lib"));
      directories.add(common.resolveSibling("hadoop-mapreduce"));
    }
    for (String variable : List.of("HADOOP_TOOLS_HOME", "HADOOP_MAPRED_HOME", "HADOOP_HOME")) {
      String home = System.getenv(variable);
      if (home != null) {
        directories.add(Path.of(home, "share/hadoop/tools/lib"));
        directories.add(Path.of(home));
      }
    }
    for (Path directory : directories) {
      String[] jars =
          directory
              .toFile()
              .list((in, name) -> name.matches("hadoop-streaming(?!.*(sources|tests)).*\\.jar"));
      if (jars != null && jars.length > 0) {
        return directory.resolve(Collections.min(List.of(jars)));
      }
    }
    return null;
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static int refuse(String message) {
    System.err.println("mrawk stream: error: " + message);
    return 1;
  }

  /** Loads our classes again, since the driver extends a class that the parent cannot see. */
  private static final class WithStreaming extends URLClassLoader {
    WithStreaming(Path streamingJar, ClassLoader parent) throws IOException {
      super(new URL[] {location(StreamMain.class), streamingJar.toUri().toURL()}, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("io.mrawk.")) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    }
  }
}
