package io.mrawk.hadoop.local;

import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Where local tasks run: the client's directory, with links to the shipped files for as long as the
 * job runs. For a sample, or if a shipped name means something else there, it is a {@link
 * PrivateDirectory}.
 */
final class WorkDirectory {
  private final Path client;
  private final Path copies;
  private final List<Path> links = new CopyOnWriteArrayList<>();
  private final @Nullable PrivateDirectory own;

  /** A script finds its files without links, so {@code forCommands} says whether any are needed. */
  WorkDirectory(
      Shipment shipment, TemporaryDirectory scratch, boolean forCommands, boolean isSample)
      throws IOException {
    client = shipment.clientDirectory;
    copies = shipment.fetchAll();
    List<Path> names =
        FileAccess.entries(copies).stream()
            .map(Path::getFileName)
            .filter(name -> forCommands ? !shipment.isInPlace(name) : shipment.hasWithin(name))
            .toList();
    scratch.beforeRemoval(this::removeLinks);
    own =
        !isSample && link(names) ? null : new PrivateDirectory(shipment, copies, scratch, isSample);
  }

  Path path() {
    return own == null ? client : own.path;
  }

  /** Where a script looks first for a name. */
  Path shippedFiles() {
    return own == null ? copies : own.path;
  }

  /** Leaves the client's directory as the tasks would have, had they run there with no links. */
  void finish() throws IOException {
    removeLinks();
    if (own != null) {
      own.carryChangesOver();
    }
  }

  /** False if a name is taken, perhaps by another job, or the directory cannot be written. */
  private boolean link(List<Path> names) {
    try {
      for (Path name : names) {
        links.add(Files.createSymbolicLink(client.resolve(name), copies.resolve(name)));
      }
      return true;
    } catch (IOException e) {
      removeLinks();
      return false;
    }
  }

  private void removeLinks() {
    for (Path link : links) {
      try {
        // A task may have put a file of its own in the link's place.
        if (Files.isSymbolicLink(link) && Files.readSymbolicLink(link).startsWith(copies)) {
          Files.delete(link);
        }
      } catch (IOException e) {
        Terminal.say("mrawk stream: warning: cannot remove the link " + link);
      }
    }
    links.clear();
  }
}
