package io.mrawk.syntax;

import java.io.IOException;

/** Finds the files that a script includes. */
public interface Includes {
  /**
   * The result's name identifies the file: two includes that give the same name are read once.
   *
   * @throws IOException whose message is the reason to give the script's author
   */
  SourceFile load(String name) throws IOException;
}
