package io.mrawk.runtime.stream;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.runtime.Fault;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the files in a folder and all the folders within it, as Hadoop does for a job's input. */
public final class FolderListing {
  private final Streams streams;

  /** The folder's real path if the host has named it as an input, which grants the files in it. */
  private final @Nullable Path granted;

  private final Set<Path> foldersAbove = new HashSet<>();
  private final List<Str> names = new ArrayList<>();

  private FolderListing(Streams streams, @Nullable Path granted) {
    this.streams = streams;
    this.granted = granted;
  }

  /** The operand itself, or if it is a folder, its files in the order of their paths' bytes. */
  public static List<Str> of(Str operand, Streams streams) {
    String name = ExactText.decode(operand);
    try {
      Path path = ScriptFacts.isStandardInput(name) ? null : streams.files.locateToRead(operand);
      if (path != null && Files.isDirectory(path)) {
        boolean isGranted = streams.host.inputs.containsKey(name);
        FolderListing listing = new FolderListing(streams, isGranted ? path.toRealPath() : null);
        listing.addFolder(name.endsWith("/") ? name : name + "/", path);
        Collections.sort(listing.names);
        return listing.names;
      }
    } catch (IOException refused) {
      // Opening the operand will say what is wrong.
    }
    return List.of(operand);
  }

  private void addFolder(String prefix, Path folder) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      // A link back to a folder that is being listed has no files of its own to add.
      Path real = folder.toRealPath();
      if (foldersAbove.add(real)) {
        for (Path entry : entries) {
          String name = FileAccess.nameOf(folder.relativize(entry));
          if (!name.startsWith("_") && !name.startsWith(".")) {
            add(prefix + name, entry);
          }
        }
        foldersAbove.remove(real);
      }
    } catch (IOException e) {
      throw Fault.cannot("list \"" + prefix + "\"", e);
    }
  }

  private void add(String name, Path entry) throws IOException {
    streams.sources.control.poll();
    boolean exists = Files.exists(entry);
    if (granted != null && (!exists || entry.toRealPath().startsWith(granted))) {
      streams.files.inGrantedFolders.put(name, unused -> entry);
    }
    // This throws if a link leads to what the host keeps from the script.
    streams.files.locateToRead(ExactText.encode(name));
    if (Files.isDirectory(entry)) {
      addFolder(name + "/", entry);
    } else if (exists && !Files.isRegularFile(entry)) {
      streams.warn("\"" + name + "\" is not a regular file, so it is skipped");
    } else {
      names.add(ExactText.encode(name));
    }
  }
}
