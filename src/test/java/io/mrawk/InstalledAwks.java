package io.mrawk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds the other awks against which tests check their expectations. */
public final class InstalledAwks {
  private InstalledAwks() {}

  /** Whether the awk is on PATH. Under {@code differential.required} the test fails without it. */
  public static boolean has(String name) {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, name))
            .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    if (Boolean.getBoolean("differential.required")) {
      assertThat(found).as("%s on the PATH, as differential.required is set", name).isTrue();
    }
    return found;
  }
}
