package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Reads and writes the files of tests. */
final class TestFiles {
  private TestFiles() {}

  /** The lines of a file that a person edits, with each comment line left empty. */
  static List<String> lines(Path file) throws IOException {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(file))).toString();
      return text.replaceFirst("^\uFEFF", "")
          .lines()
          .map(line -> line.trim().startsWith("#") ? "" : line)
          .toList();
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8", e);
    }
  }

  /** The relative names of the files at any depth that Hadoop does not count as hidden. */
  static SortedSet<String> dataFiles(Path directory) throws IOException {
    SortedSet<String> names = new TreeSet<>();
    for (Path entry : FileAccess.entries(directory)) {
      String name = entry.getFileName().toString();
      if (name.startsWith("_") || name.startsWith(".")) {
        continue;
      }
      if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
        dataFiles(entry).forEach(inner -> names.add(name + "/" + inner));
      } else {
        names.add(name);
      }
    }
    return names;
  }

  /** Makes the file's folders too. */
  static void write(Path file, String text) throws IOException {
    Path directory = file.toAbsolutePath().getParent();
    if (directory != null && !Files.exists(directory)) {
      Files.createDirectories(directory);
    }
    Files.write(file, text.getBytes(UTF_8));
  }

  static String describe(IOException failure) {
    return failure instanceof FileSystemException system
            && !SystemErrors.reason(failure).equals(system.getFile())
        ? system.getFile() + ": " + SystemErrors.reason(failure)
        : String.valueOf(failure.getMessage());
  }
}
