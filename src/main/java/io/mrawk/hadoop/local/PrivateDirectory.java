package io.mrawk.hadoop.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for the client's directory, in which the shipped files hide the client's own.
 *
 * <p>The client's files are hard links here, so one that a task moves anywhere keeps its content,
 * and the original's name can go. What cannot be hard-linked, such as a directory, is a symbolic
 * link. A task may have moved that link, so its original is never deleted or overwritten.
 */
final class PrivateDirectory {
  private final Shipment shipment;
  private final Path client;
  final Path path;
  private final boolean dropsChanges;

  /** The identity of each hard-linked file, by its name. */
  private final Map<Path, Object> hardLinks = new HashMap<>();

  private final Set<Path> symbolicLinks = new HashSet<>();
  private volatile boolean holdsChanges;

  PrivateDirectory(Shipment shipment, Path copies, TemporaryDirectory scratch, boolean dropsChanges)
      throws IOException {
    this.dropsChanges = dropsChanges;
    this.shipment = shipment;
    client = shipment.clientDirectory;
    // A hard link cannot leave its file system.
    path =
        !dropsChanges && Files.isWritable(client)
            ? Files.createTempDirectory(client, ".mrawk-")
            : scratch.directory("work");
    scratch.beforeRemoval(this::removeUnlessNeeded);
    fill(Path.of(""), copies);
  }

  private void fill(Path folder, Path copies) throws IOException {
    for (Path copy : FileAccess.entries(copies.resolve(folder))) {
      Path name = copies.relativize(copy);
      if (shipment.hasWithin(name)) {
        Files.createDirectory(path.resolve(name));
        fill(name, copies);
      } else {
        Files.createSymbolicLink(path.resolve(name), copy);
      }
    }
    for (Path original : FileAccess.entries(client.resolve(folder))) {
      Path name = client.relativize(original);
      if (!original.equals(path) && !Files.exists(path.resolve(name), NOFOLLOW_LINKS)) {
        link(name);
      }
    }
  }

  private void link(Path name) throws IOException {
    Path original = client.resolve(name);
    if (!dropsChanges && Files.isRegularFile(original, NOFOLLOW_LINKS)) {
      try {
        hardLinks.put(name, identity(Files.createLink(path.resolve(name), original)));
        return;
      } catch (FileSystemException e) {
        // The file is another user's, or its file system has no hard links.
      }
    }
    Files.createSymbolicLink(path.resolve(name), original);
    symbolicLinks.add(name);
  }

  /** Does to the client's directory what the tasks have done to this one. */
  void carryChangesOver() throws IOException {
    if (dropsChanges) {
      return;
    }
    holdsChanges = true;
    List<Path> names = namesWithin(path);
    renameOriginals(names);
    for (Path name : symbolicLinks) {
      if (!name.equals(linkedName(name))) {
        throw new IOException(
            "a task has removed or replaced %s in %s, where it was only a link. The original is untouched, and the tasks' other changes are left in that directory"
                .formatted(name, path));
      }
    }
    Set<Path> removed = new HashSet<>(hardLinks.keySet());
    for (Path name : names) {
      removed.remove(name);
      if (linkedName(name) == null && !identity(path.resolve(name)).equals(hardLinks.get(name))) {
        Files.createDirectories(client.resolve(name).getParent());
        Files.move(path.resolve(name), client.resolve(name), REPLACE_EXISTING);
      }
    }
    for (Path name : removed) {
      Path original = client.resolve(name);
      if (Files.exists(original, NOFOLLOW_LINKS)
          && identity(original).equals(hardLinks.get(name))) {
        Files.delete(original);
      }
    }
    holdsChanges = false;
  }

  private void renameOriginals(List<Path> names) throws IOException {
    for (Path name : names) {
      Path old = linkedName(name);
      if (old != null && !old.equals(linkedName(old)) && symbolicLinks.remove(old)) {
        Files.move(client.resolve(old), client.resolve(name));
      }
    }
  }

  /** The name in the client's directory that a symbolic link here leads to, if it is one. */
  private @Nullable Path linkedName(Path name) throws IOException {
    Path file = path.resolve(name);
    Path target = Files.isSymbolicLink(file) ? Files.readSymbolicLink(file) : null;
    return target != null && target.startsWith(client) && !target.startsWith(path)
        ? client.relativize(target)
        : null;
  }

  /** What is here and was not shipped. */
  private List<Path> namesWithin(Path folder) throws IOException {
    List<Path> names = new ArrayList<>();
    for (Path file : FileAccess.entries(folder)) {
      Path name = path.relativize(file);
      if (shipment.hasWithin(name)) {
        names.addAll(namesWithin(file));
      } else if (!shipment.has(name.toString())) {
        names.add(name);
      }
    }
    return names;
  }

  private static Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
  }

  private void removeUnlessNeeded() {
    if (!holdsChanges) {
      FileUtil.fullyDelete(path.toFile());
    }
  }
}
