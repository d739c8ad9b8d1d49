package io.mrawk.host;

import java.io.IOException;
import java.nio.file.Path;

/** Finds the file that a script means by a name, or throws to refuse the name. */
public interface Locator {
  Path locate(String name) throws IOException;
}
