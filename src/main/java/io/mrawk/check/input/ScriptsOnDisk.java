package io.mrawk.check.input;

import io.mrawk.run.ScriptFiles;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds and reads the scripts to check. An exception's message names the file and the reason. */
public final class ScriptsOnDisk {
  private ScriptsOnDisk() {}

  /** A file itself, or the {@code .awk} and {@code .gawk} files under a directory, sorted. */
  public static List<Path> under(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      return List.of(root);
    }
    // The dot makes the walk enter a root that is itself a link.
    Path start = root.resolve(".");
    try (Stream<Path> paths = Files.walk(start)) {
      return paths
          .filter(ScriptsOnDisk::isScript)
          .map(path -> root.resolve(start.relativize(path)))
          .sorted()
          .toList();
    } catch (UncheckedIOException | FileSystemException e) {
      Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
      throw new IOException(
          "cannot list the directory " + Objects.requireNonNull(cause).getMessage(), e);
    }
  }

  public static boolean isScript(Path path) {
    return (path.toString().endsWith(".awk") || path.toString().endsWith(".gawk"))
        && Files.isRegularFile(path);
  }

  public static SourceFile read(Path file) throws IOException {
    try {
      return ScriptFiles.read(file.toString(), file);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + SystemErrors.reason(e), e);
    }
  }

  /**
   * Searches AWKPATH as a run does. The directory that the script will be run from is not known, so
   * its own and each one above it are tried. Each result is named by its path.
   */
  public static Includes includesFor(Path script) {
    ScriptFiles search =
        new ScriptFiles(name -> refuseDevice(locate(script, name)), System.getenv());
    return name -> {
      SourceFile found = search.load(name);
      return found.named(locate(script, found.name()).toString());
    };
  }

  /** Reading a pipe or terminal could block for ever, or take the language server's own input. */
  public static Path refuseDevice(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
      throw new IOException("it is not an ordinary file");
    }
    return path;
  }

  private static Path locate(Path script, String name) {
    Path found = script.resolveSibling(name);
    Path above = script.toAbsolutePath().normalize().getParent();
    for (; above != null && !Files.isRegularFile(found); above = above.getParent()) {
      found = above.resolve(name);
    }
    return Files.isRegularFile(found) ? found : script.resolveSibling(name);
  }
}
