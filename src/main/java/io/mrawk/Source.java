package io.mrawk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.run.ScriptFiles;
import io.mrawk.syntax.SourceFile;
import java.io.IOException;
import java.nio.file.Path;

/** A script's text, and the name that messages give it. */
public final class Source {
  final SourceFile file;

  Source(SourceFile file) {
    this.file = file;
  }

  /** The text is taken as UTF-8. */
  public static Source of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  /** The bytes may be in any encoding that ASCII is a part of. */
  public static Source of(String name, byte[] bytes) {
    return new Source(new SourceFile(name, bytes));
  }

  /**
   * Reads a script from a file, and names it by its path.
   *
   * @throws IOException if the file cannot be read
   */
  public static Source read(Path file) throws IOException {
    return new Source(ScriptFiles.read(file.toString(), file));
  }

  /** What messages call the script. */
  public String name() {
    return file.name();
  }

  /** The text, without any byte order mark. */
  public byte[] bytes() {
    return file.text().toByteArray();
  }
}
