package io.mrawk;

import java.io.IOException;
import java.nio.file.Path;

/** Finds the file that a script or a command line means by a name. */
public interface FileLocator {
  /** Throws to refuse the name; the exception's message is the reason that the user sees. */
  Path locate(String name) throws IOException;

  /** Takes relative names to be within a directory. This does not confine a script to it. */
  static FileLocator in(Path directory) {
    return new FileLocator() {
      @Override
      public Path locate(String name) {
        return directory.resolve(name);
      }
    };
  }
}
