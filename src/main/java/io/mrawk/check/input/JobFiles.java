package io.mrawk.check.input;

import io.mrawk.job.ShippedNames;
import io.mrawk.job.ShippedNames.Link;
import io.mrawk.job.StreamingJob;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files that a job puts in its tasks' working directory, and where they are on this machine.
 */
public final class JobFiles {
  private final Path directory;

  /** The path or URI behind each name that a task can open. */
  private final ShippedNames<String> links = new ShippedNames<>();

  JobFiles(JobCommandLine job, Path directory) {
    this.directory = directory;
    Stream.concat(
            job.options("files", "archives", "file", "cacheFile", "cacheArchive").stream(),
            StreamingJob.SHIPPING_SETTINGS.stream().flatMap(name -> job.property(name).stream()))
        .flatMap(option -> Stream.of(option.value().split(",")))
        .forEach(this::link);
  }

  private void link(String entry) {
    String[] pathAndAlias = entry.split("#", 2);
    String path = pathAndAlias[0].replaceFirst("^file:(//)?", "").replaceFirst("/$", "");
    String name =
        pathAndAlias.length > 1 ? pathAndAlias[1] : path.substring(path.lastIndexOf('/') + 1);
    links.add(name, path);
  }

  /** An absolute name is the node's own business. */
  public boolean reachesTasks(String name) {
    return name.isEmpty() || name.equals("-") || name.startsWith("/") || links.find(name) != null;
  }

  /** The file of that name in the directory that the job is submitted from. */
  public File here(String name) {
    return name.startsWith("/") ? new File(name) : new File(directory.toFile(), name);
  }

  /** The name under which tasks get a file that the job ships from this path. */
  public Optional<String> nameInTask(String path) {
    return links.all().keySet().stream()
        .filter(name -> path.equals(links.all().get(name)))
        .findFirst();
  }

  /** False for a file that is shipped from a cluster's file system, or out of an archive. */
  public boolean isReadableHere(String name) {
    Link<String> link = links.find(name);
    return link == null
        || !(link.source().contains("://")
            || (!link.rest().isEmpty() && here(link.source()).isFile()));
  }

  /** The start of a file that may be a command's wrapper script. */
  public Optional<byte[]> read(String name) {
    try {
      Path file = locate(name);
      return Files.isRegularFile(file)
          ? Optional.of(ScriptsOnDisk.read(file).text().toByteArray())
          : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** The local path of what a task opens by a name, or of that name itself if it is not shipped. */
  public Path locate(String name) throws IOException {
    try {
      return ScriptsOnDisk.refuseDevice(directory.resolve(origin(name)));
    } catch (InvalidPathException e) {
      throw new IOException(e.getReason(), e);
    }
  }

  /** The path that a task's file is shipped from, as the command line has it. */
  public String origin(String name) {
    Link<String> link = links.find(name);
    return link == null ? name : link.source() + link.rest();
  }
}
