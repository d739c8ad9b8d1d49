package io.mrawk.hadoop.client;

import io.mrawk.hadoop.task.ShippedFiles;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.host.Locator;
import io.mrawk.job.ShippedNames;
import io.mrawk.job.ShippedNames.Link;
import io.mrawk.job.StreamingJob;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.RunJar;

/** The files and archives that a job ships, seen from the client as a task will see them. */
public final class Shipment implements Locator {
  private static final List<String> UPLOADS = List.of("tmparchives", "tmpfiles");

  /** A larger file or archive is not fetched just to see whether a command is a wrapper. */
  private static final long LARGEST_INSPECTED = 64 << 20;

  private record Item(URI uri, String setting) {
    org.apache.hadoop.fs.Path source() {
      return new org.apache.hadoop.fs.Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
    }
  }

  private final JobConf job;
  private final TemporaryDirectory scratch;
  private final Path copies;
  public final Path clientDirectory;
  private final ShippedNames<Item> links = new ShippedNames<>();

  public Shipment(JobConf job, TemporaryDirectory scratch) throws IOException {
    this.job = job;
    this.scratch = scratch;
    this.copies = scratch.directory("files");
    this.clientDirectory =
        Path.of(FileSystem.getLocal(job).getWorkingDirectory().toUri().getPath());
    for (String setting : List.of("tmparchives", "tmpfiles", "tmpjars")) {
      String[] sources = job.getStrings(setting);
      if (sources != null) {
        job.setStrings(setting, Stream.of(sources).map(Shipment::escaped).toArray(String[]::new));
      }
    }
    for (String setting : StreamingJob.SHIPPING_SETTINGS) {
      for (String source : job.getStringCollection(setting)) {
        URI uri = URI.create(source);
        links.add(ShippedFiles.linkName(uri), new Item(uri, setting));
      }
    }
  }

  /** Hadoop writes a path into these lists as it is, spaces and all, and reads it back as a URI. */
  private static String escaped(String source) {
    if (source.matches("[^ %]*(%\\p{XDigit}{2}[^ %]*)+")) {
      return source;
    }
    // A # may also be part of a directory's name.
    boolean isWholePath =
        source.startsWith("file:") && new File(source.substring("file:".length())).exists();
    int alias = isWholePath ? -1 : source.lastIndexOf('#');
    int end = alias < 0 ? source.length() : alias;
    return new org.apache.hadoop.fs.Path(source.substring(0, end)).toUri() + source.substring(end);
  }

  public boolean has(String linkName) {
    return links.all().containsKey(linkName);
  }

  /** Whether this is a directory that only an alias such as {@code #lib/m.awk} brings about. */
  public boolean hasWithin(Path directory) {
    return !has(directory.toString())
        && links.all().keySet().stream().anyMatch(name -> name.startsWith(directory + "/"));
  }

  /** A local task also sees the client's directory; on a cluster there is nothing else. */
  @Override
  public Path locate(String name) throws IOException {
    Path path = Path.of(name).normalize();
    Link<Item> link = links.find(path.toString());
    if (link != null) {
      fetch(link.name());
      return copies.resolve(path);
    }
    return (SharedProperties.isLocal(job) ? clientDirectory : copies).resolve(path);
  }

  /** The bytes of a file that may be a script. */
  public Optional<byte[]> read(String name) {
    try {
      Link<Item> link = links.find(Path.of(name).normalize().toString());
      Item item = link == null ? null : link.source();
      if (item != null
          && item.source().getFileSystem(job).getFileStatus(item.source()).getLen()
              > LARGEST_INSPECTED) {
        return Optional.empty();
      }
      Path file = locate(name);
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_INSPECTED
          ? Optional.of(Files.readAllBytes(file))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Makes private copies of everything, and returns the directory that holds them. */
  public Path fetchAll() throws IOException {
    for (String name : links.all().keySet()) {
      fetch(name);
    }
    return copies;
  }

  /** Whether this shipped file is the one that the client's directory has under that name. */
  public boolean isInPlace(Path linkName) {
    Item item = links.all().get(linkName.toString());
    return item != null
        && item.setting.equals("tmpfiles")
        && "file".equals(item.uri.getScheme())
        && Path.of(item.uri.getPath()).equals(clientDirectory.resolve(linkName));
  }

  /** Keeps Hadoop from copying and linking the files, since local tasks use our copies. */
  public void withholdFromHadoop() {
    StreamingJob.SHIPPING_SETTINGS.forEach(job::unset);
  }

  /** Hadoop uploads by base name, so of two files with one name only the last would arrive. */
  public void prepareForCluster() throws IOException {
    FileSystem staging =
        new org.apache.hadoop.fs.Path(
                job.get(MRJobConfig.MR_AM_STAGING_DIR, MRJobConfig.DEFAULT_MR_AM_STAGING_DIR))
            .getFileSystem(job);
    for (String setting : UPLOADS) {
      Set<String> baseNames = new HashSet<>();
      List<String> uploads = new ArrayList<>();
      for (Map.Entry<String, Item> entry : links.all().entrySet()) {
        Item item = entry.getValue();
        if (item.setting.equals(setting)) {
          // A file that is on the job's file system is not uploaded, so it collides with nothing.
          boolean staysThere = FileUtil.compareFs(item.source().getFileSystem(job), staging);
          boolean isSafe = staysThere || baseNames.add(item.source().getName());
          uploads.add(isSafe ? item.uri.toString() : renamed(item, uploads.size(), entry.getKey()));
        }
      }
      if (!uploads.isEmpty()) {
        job.setStrings(setting, uploads.toArray(String[]::new));
      }
    }
    // The job's jar holds only Streaming. A local run ships none, as Hadoop warns about its link.
    ShippedFiles.shipOwnJar(job);
  }

  private String renamed(Item item, int number, String linkName) throws IOException {
    Path copy =
        scratch.directory(item.setting).resolve("mrawk" + number + "-" + item.source().getName());
    copy(item, copy.toFile());
    return copy.toUri() + "#" + linkName;
  }

  private void fetch(String linkName) throws IOException {
    Item item = links.all().get(linkName);
    if (linkName.isEmpty() || linkName.startsWith("/") || Path.of(linkName).startsWith("..")) {
      throw new JobRefusal("'" + linkName + "' after # must lie within the task's directory");
    }
    File target = copies.resolve(linkName).toFile();
    if (item == null || target.exists()) {
      return;
    }
    Files.createDirectories(target.toPath().getParent());
    String name = item.source().getName().toLowerCase(Locale.ROOT);
    if (!item.setting.endsWith("archives") || !name.matches(".*\\.(jar|zip|tar|tgz|tar\\.gz)")) {
      copy(item, target);
      target.setExecutable(true);
      return;
    }
    File archive = scratch.directory("packed/" + linkName).resolve(name).toFile();
    copy(item, archive);
    try {
      unpack(archive, Files.createDirectories(target.toPath()).toFile());
    } catch (IOException e) {
      throw new JobRefusal("cannot unpack " + item.source() + ": " + e.getMessage());
    }
    // Hadoop's cache makes every file executable, whatever the archive says.
    try (Stream<Path> files = Files.walk(target.toPath())) {
      files
          .filter(file -> !Files.isSymbolicLink(file))
          .forEach(file -> file.toFile().setExecutable(true));
    }
  }

  private static void unpack(File archive, File target) throws IOException {
    if (archive.getName().endsWith(".jar")) {
      RunJar.unJar(archive, target, RunJar.MATCH_ANY);
    } else if (archive.getName().endsWith(".zip")) {
      FileUtil.unZip(archive, target);
    } else {
      FileUtil.unTar(archive, target);
    }
  }

  private void copy(Item item, File target) throws IOException {
    FileUtil.copy(item.source().getFileSystem(job), item.source(), target, false, job);
  }
}
