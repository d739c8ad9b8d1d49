package io.mrawk;

import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Finds the file that a script or a command line means by a name. */
public interface FileLocator {
  /** Throws to refuse the name; the exception's message is the reason that the user sees. */
  Path locate(String name) throws IOException;

  /** Takes relative names to be within a directory. This does not confine a script to it. */
  static FileLocator in(Path directory) {
    return FileAccess.within(directory)::locate;
  }

  /**
   * Takes relative names to be within a directory, and refuses any name that leads out of it, by a
   * symbolic link too.
   */
  static FileLocator confinedTo(Path directory) {
    return name -> {
      Path file = FileAccess.resolve(directory, name).toAbsolutePath();
      Path existing = file;
      while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      // A link to nothing does not exist, yet writing to it would create its target.
      if (!Files.exists(existing) || !existing.toRealPath().startsWith(directory.toRealPath())) {
        throw new IOException("It is outside the directory that this script may use");
      }
      return file;
    };
  }
}
