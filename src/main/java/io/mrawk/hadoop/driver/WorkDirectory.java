package io.mrawk.hadoop.driver;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Where local tasks run: the client's directory, unless a shipped name means something else there.
 * Then it is a private one that holds the shipped files and links to the rest.
 */
final class WorkDirectory {
  private final Shipment shipment;
  private final Path path;

  WorkDirectory(Shipment shipment, Path copies) throws IOException {
    this.shipment = shipment;
    this.path = shipment.isInPlace() ? shipment.clientDirectory() : copies;
    if (isPrivate()) {
      linkEntries(shipment.clientDirectory(), copies);
    }
  }

  Path path() {
    return path;
  }

  /** Moves out the files that tasks made in a private directory, where the name is free. */
  void keepNewFiles() throws IOException {
    if (isPrivate()) {
      moveNewEntries(path, shipment.clientDirectory());
    }
  }

  private boolean isPrivate() {
    return !path.equals(shipment.clientDirectory());
  }

  private void linkEntries(Path home, Path own) throws IOException {
    for (Path file : entries(home)) {
      Path link = own.resolve(file.getFileName());
      if (!Files.exists(link, NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(link, file);
      } else if (shipment.hasWithin(path.relativize(link)) && Files.isDirectory(file)) {
        linkEntries(file, link);
      }
    }
  }

  private void moveNewEntries(Path own, Path home) throws IOException {
    for (Path file : entries(own)) {
      Path name = path.relativize(file);
      Path target = home.resolve(file.getFileName());
      if (Files.isSymbolicLink(file) || shipment.has(name.toString())) {
        continue;
      }
      if (shipment.hasWithin(name)) {
        moveNewEntries(file, target);
      } else if (!Files.exists(target, NOFOLLOW_LINKS)) {
        FileUtils.moveToDirectory(file.toFile(), home.toFile(), true);
      }
    }
  }

  private static List<Path> entries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }
}
