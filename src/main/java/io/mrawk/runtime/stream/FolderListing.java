package io.mrawk.runtime.stream;

import io.mrawk.runtime.Fault;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds the files in a folder and all the folders within it, as Hadoop does for a job's input. */
final class FolderListing extends SimpleFileVisitor<Path> {
  private final Streams streams;
  private final String prefix;
  private final Path root;

  /** Whether the host has named the folder as an input, which grants the files in it. */
  private final boolean isGranted;

  private final List<Str> names = new ArrayList<>();

  FolderListing(Str folder, Streams streams) throws IOException {
    String name = ExactText.decode(folder);
    this.streams = streams;
    prefix = name.endsWith("/") ? name : name + "/";
    root = streams.files.locateToRead(folder);
    isGranted = streams.host.inputs.containsKey(name);
  }

  /** The files in the order of their paths' bytes, which is the order of a job's -program too. */
  List<Str> list() {
    try {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    } catch (IOException e) {
      throw Fault.cannot("list \"" + prefix + "\"", e);
    }
    Collections.sort(names);
    return names;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    if (isHidden(folder)) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    requireAllowed(folder);
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    if (!isHidden(file) && attributes.isOther()) {
      streams.warn("\"" + nameOf(file) + "\" is not a regular file, so it is skipped");
    } else if (!isHidden(file)) {
      names.add(nameOf(file));
      if (isGranted) {
        requireAllowed(file);
        streams.files.inGrantedFolders.put(nameOf(file), file);
      }
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    // A link back to a folder that is being listed has no files of its own to add.
    if (isHidden(file) || failure instanceof FileSystemLoopException) {
      return FileVisitResult.CONTINUE;
    }
    throw new Fault("cannot list \"" + nameOf(file) + "\": " + FileAccess.reason(failure));
  }

  /** A link must not lead a script to files that its host keeps from it. */
  private void requireAllowed(Path file) throws IOException {
    streams.sources.control.poll();
    if (!isGranted || (Files.exists(file) && !file.toRealPath().startsWith(root.toRealPath()))) {
      streams.files.locate(nameOf(file));
    }
  }

  private boolean isHidden(Path file) {
    String name = String.valueOf(file.getFileName());
    return !file.equals(root) && (name.startsWith("_") || name.startsWith("."));
  }

  private Str nameOf(Path file) {
    return ExactText.encode(prefix + FileAccess.nameOf(root.relativize(file)));
  }
}
