package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.host.Locator;
import io.mrawk.text.ExactText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.jspecify.annotations.Nullable;

/**
 * The files that a script prints under relative names, which a cluster deletes with the task's
 * working directory. Whether the script reads one back is known only at its end, so they are
 * ordinary files until then, and the unread ones are copied to {@code _files/} in the job's output.
 */
final class WorkingFiles implements Locator {
  private static final String DIRECTORY = "_files/";

  /** A printed file, in which this task's text begins at byte {@code start}. */
  private record Printed(String name, Path file, long start) {}

  private record Opening(boolean append, boolean isRelative) {}

  private final Configuration conf;
  private final ShippedFiles shipped;
  private final boolean isSample;
  private final Map<Path, Printed> printed = new LinkedHashMap<>();
  private final Set<Path> readBack = new HashSet<>();
  private @Nullable Opening opening;

  /** If not, printed files are noted only so that a sample changes no original. */
  boolean areCommitted;

  WorkingFiles(Configuration conf, ShippedFiles shipped) {
    this.conf = conf;
    isSample = SharedProperties.isSample(conf);
    this.shipped = shipped;
  }

  /** Says that the run is about to locate this name in order to print to it. */
  void expectPrint(String name, boolean append) {
    opening = new Opening(append, !name.startsWith("/"));
  }

  @Override
  public Path locate(String name) throws IOException {
    Opening print = opening;
    opening = null;
    Path file = shipped.locate(name);
    Path key = file.normalize();
    Printed known = printed.get(key);
    if (print != null && !(areCommitted && print.isRelative())) {
      return isSample ? placeInSample(file, print.append()) : file;
    }
    if (print == null) {
      if (known != null) {
        readBack.add(key);
      }
      return known == null ? file : known.file();
    }
    if (known == null) {
      Path place = needsStandIn(file) ? standIn() : file;
      // In a local run, the file may hold what earlier tasks have appended.
      long start = Files.isRegularFile(place) ? Files.size(place) : 0;
      // The name is absolute if the script has changed its directory.
      String shown = name.startsWith("/") ? shipped.workDirectory.relativize(key).toString() : name;
      known = new Printed(shown, place, start);
    }
    printed.put(key, print.append() ? known : new Printed(known.name(), known.file(), 0));
    return known.file();
  }

  /** Where a sample prints a file that is not committed. A command must find it by its name. */
  private Path placeInSample(Path file, boolean append) throws IOException {
    Path key = file.normalize();
    if (areCommitted && needsStandIn(file)) {
      Printed hidden = printed.getOrDefault(key, new Printed("", standIn(), 0));
      printed.put(key, hidden);
      readBack.add(key);
      return hidden.file();
    }
    if (shipped.workDirectory.equals(key.getParent())
        && Files.isSymbolicLink(file)
        && Files.isRegularFile(file)) {
      Path original = file.toRealPath();
      Files.delete(file);
      if (append) {
        Files.copy(original, file);
      }
    }
    return file;
  }

  /** A task has no directory that was not shipped, and local tasks that overlap share theirs. */
  private boolean needsStandIn(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      return false;
    }
    boolean overlaps =
        SharedProperties.isLocal(conf)
            && (conf.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1) > 1
                || conf.getInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1) > 1);
    return overlaps || isSample || !Files.isDirectory(file.resolveSibling("."));
  }

  /** A file among the task's spills, which no other task has. */
  private Path standIn() throws IOException {
    Path directory = Path.of(new JobConf(conf).getLocalPath("mrawk-files").toUri().getPath());
    return Files.createTempFile(Files.createDirectories(directory), "printed", "");
  }

  /** Call this once the script has ended and its files are closed. */
  void commit(TaskFiles files) throws IOException {
    for (Map.Entry<Path, Printed> each : printed.entrySet()) {
      Printed file = each.getValue();
      if (!readBack.contains(each.getKey()) && Files.isRegularFile(file.file())) {
        String name =
            escaped(file.name()) + files.taskSuffix() + TaskFiles.compressionSuffix(file.name());
        try (SeekableByteChannel text = Files.newByteChannel(file.file());
            OutputStream copy = files.create(DIRECTORY + name)) {
          Channels.newInputStream(text.position(file.start())).transferTo(copy);
        }
      }
    }
  }

  /** The name, with {@code %XX} for what Hadoop would refuse, hide, or take for a way out. */
  private static String escaped(String name) {
    return Arrays.stream(name.split("/"))
        .filter(part -> !part.isEmpty() && !part.equals("."))
        .map(WorkingFiles::escapedPart)
        .collect(Collectors.joining("/"));
  }

  private static String escapedPart(String part) {
    StringBuilder result = new StringBuilder();
    for (int letter : part.codePoints().toArray()) {
      boolean hides = result.length() == 0 && (letter == '.' || letter == '_');
      if (hides || letter == '%' || !TaskFiles.isFitForName(letter)) {
        for (byte value : ExactText.toBytes(Character.toString(letter))) {
          result.append(String.format(Locale.ROOT, "%%%02X", value));
        }
      } else {
        result.appendCodePoint(letter);
      }
    }
    return result.toString();
  }
}
