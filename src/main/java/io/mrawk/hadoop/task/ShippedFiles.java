package io.mrawk.hadoop.task;

import io.mrawk.FileLocator;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.host.Locator;
import io.mrawk.job.ShippedNames;
import io.mrawk.job.ShippedNames.Link;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ClassUtil;

/**
 * Finds a task's files. On YARN they are in its own working directory. The local runner links them
 * into the client's, where a file of the user's or of another job may already have the name.
 */
public final class ShippedFiles implements Locator {
  private static final Pattern DESCRIPTOR = Pattern.compile("/(dev|proc/self)/fd/([3-9]|\\d\\d+)");

  private final ShippedNames<Path> cached = new ShippedNames<>();
  private final Path copies;
  final Path workDirectory;

  ShippedFiles(Configuration conf) {
    workDirectory = Path.of(conf.get(SharedProperties.WORK_DIRECTORY, "")).toAbsolutePath();
    String driversCopies = conf.get(SharedProperties.SHIPPED_DIRECTORY);
    copies = driversCopies == null ? workDirectory : Path.of(driversCopies);
    if (driversCopies == null && SharedProperties.isLocal(conf)) {
      pair(conf, MRJobConfig.CACHE_ARCHIVES, MRJobConfig.CACHE_LOCALARCHIVES);
      pair(conf, MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_LOCALFILES);
    }
  }

  /** The name under which a task finds a shipped file: its alias, or else its base name. */
  public static String linkName(URI source) {
    return source.getFragment() != null
        ? Path.of(source.getFragment()).normalize().toString()
        : new org.apache.hadoop.fs.Path(source).getName();
  }

  /** Adds the jar that holds these classes to the job's class path, unless it is there already. */
  public static void shipOwnJar(Configuration conf) {
    String jar = ClassUtil.findContainingJar(ShippedFiles.class);
    if (jar != null && !jar.equals(conf.get(MRJobConfig.JAR))) {
      ship(conf, "tmpjars", Path.of(jar).toUri());
    }
  }

  /** Adds to one of the lists behind {@code -files} and {@code -libjars}, once for each name. */
  public static void ship(Configuration conf, String setting, URI source) {
    List<String> sources = new ArrayList<>(conf.getStringCollection(setting));
    if (sources.stream().noneMatch(known -> linkName(URI.create(known)).equals(linkName(source)))) {
      sources.add(source.toString());
      conf.setStrings(setting, sources.toArray(String[]::new));
    }
  }

  @Override
  public Path locate(String name) throws IOException {
    // Hadoop opens files before the script starts, so these cannot be told from inherited ones.
    if (DESCRIPTOR.matcher(name).matches()) {
      throw new IOException("No such file or directory");
    }
    Link<Path> link = cached.find(name);
    if (link != null) {
      return link.rest().isEmpty()
          ? link.source()
          : FileLocator.in(link.source()).locate("." + link.rest());
    }
    String first = ShippedNames.withoutDots(name).split("/", 2)[0];
    if (first.isEmpty() || first.equals("..")) {
      // A private working directory stands in for the JVM's, but has another parent.
      return FileLocator.in(Path.of("").toAbsolutePath()).locate(name);
    }
    boolean isShipped = Files.exists(FileLocator.in(copies).locate(first));
    return FileLocator.in(isShipped ? copies : workDirectory).locate(name);
  }

  /** The local runner makes one copy for each distinct link name, in the order given. */
  private void pair(Configuration conf, String sourcesSetting, String copiesSetting) {
    Iterator<String> local = conf.getStringCollection(copiesSetting).iterator();
    for (String source : conf.getStringCollection(sourcesSetting)) {
      String name = linkName(URI.create(source));
      if (!cached.all().containsKey(name) && local.hasNext()) {
        cached.add(name, Path.of(URI.create(local.next()).getPath()));
      }
    }
  }
}
