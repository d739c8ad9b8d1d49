package io.mrawk.runtime.stream;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mrawk.host.Locator;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.process.Descriptors;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Opens files whose names are any bytes. Plain ones go through java.io, which starts and copies
 * faster. The rest go through channels, which take any name and give way to an interrupt.
 */
public final class FileAccess {
  private FileAccess() {}

  /** Takes relative names to be within a directory. */
  public static Locator within(Path directory) {
    return new Locator() {
      @Override
      public Path locate(String name) {
        return resolve(directory, name);
      }
    };
  }

  /** The file that a name from {@link ExactText} means within a directory. */
  public static Path resolve(Path directory, String name) {
    try {
      return directory.resolve(name);
    } catch (InvalidPathException e) {
      if (name.indexOf(0) >= 0) {
        throw e;
      }
      // A URI is the one way to give Java a path's bytes.
      Str bytes = ExactText.encode(name);
      String escaped =
          HexFormat.of().withPrefix("%").formatHex(bytes.bytes).replaceAll("(%2f)+", "/");
      Path rooted = Path.of(URI.create("file:///" + escaped.replaceFirst("^/", "")));
      return name.startsWith("/")
          ? rooted
          : directory.resolve(rooted.subpath(0, rooted.getNameCount()));
    }
  }

  /** The reverse of {@link #resolve}: a path as a name that keeps all of its bytes. */
  public static String nameOf(Path path) {
    String plain = path.toString();
    if (plain.matches("[ -~&&[^?]]*") || !path.getFileSystem().equals(FileSystems.getDefault())) {
      return plain;
    }
    String escaped = Path.of("/").resolve(path).toUri().getRawPath().replaceFirst("/$", "");
    ByteBuilder bytes = new ByteBuilder();
    for (int at = path.isAbsolute() ? 0 : 1; at < escaped.length(); ) {
      boolean isEscape = escaped.charAt(at) == '%';
      bytes.append(
          isEscape ? Integer.parseInt(escaped.substring(at + 1, at + 3), 16) : escaped.charAt(at));
      at += isEscape ? 3 : 1;
    }
    return ExactText.decode(bytes.take(0));
  }

  public static InputStream read(Path path) throws IOException {
    Descriptors.requireUsable(path, false);
    if (isPlain(path)) {
      return new FileInputStream(path.toFile());
    }
    if (Files.isDirectory(path)) {
      throw new IsDirectoryException();
    }
    return Channels.newInputStream(open(path, READ));
  }

  static OutputStream write(Path path, boolean append) throws IOException {
    Descriptors.requireUsable(path, true);
    return isPlain(path)
        ? new FileOutputStream(path.toFile(), append)
        : Channels.newOutputStream(open(path, WRITE, CREATE, append ? APPEND : TRUNCATE_EXISTING));
  }

  private static boolean isPlain(Path path) {
    String name = path.toString();
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) >= 0x80) {
        return false;
      }
    }
    return path.getFileSystem().equals(FileSystems.getDefault())
        && (path.toFile().isFile() || !path.toFile().exists());
  }

  /** Lets go a thread that waits in opening a FIFO, by being its other end for a moment. */
  static void meet(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      open(path, READ, WRITE).close();
    }
  }

  private static FileChannel open(Path path, OpenOption... options) throws IOException {
    try {
      return FileChannel.open(path, options);
    } catch (FileSystemException e) {
      throw new IOException(SystemErrors.reason(e), e);
    }
  }

  /** What a directory holds, in order of name. Nothing, unless it is a directory. */
  public static List<Path> entries(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }
}
