package io.mrawk.api;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The files that src/test/resources/parquet/generate.py has written. */
public final class ParquetFiles {
  private ParquetFiles() {}

  public static byte[] bytes(String name) throws IOException {
    try (InputStream file =
        ParquetFiles.class.getResourceAsStream("/parquet/" + name + ".parquet")) {
      return Objects.requireNonNull(file, name).readAllBytes();
    }
  }

  public static Path copy(String name, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    return Files.write(to, bytes(name));
  }
}
