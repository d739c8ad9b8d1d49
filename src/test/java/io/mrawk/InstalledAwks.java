package io.mrawk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds the other awks against which tests check their expectations. */
public final class InstalledAwks {
  private static final String MAWK = "mawk 1.3.4 20200120";

  private InstalledAwks() {}

  /** Whether gawk is on PATH. Under {@code differential.required} the test fails without it. */
  public static boolean hasGawk() {
    return unlessRequired(isOnPath("gawk"), "gawk");
  }

  /** The same for the mawk that --mawk follows. Later ones print large integers in full. */
  public static boolean hasMawk() throws IOException {
    return unlessRequired(isOnPath("mawk") && mawkVersion().contains(MAWK), MAWK);
  }

  private static String mawkVersion() throws IOException {
    Process mawk = new ProcessBuilder("mawk", "-W", "version").start();
    return new String(mawk.getInputStream().readAllBytes(), ISO_8859_1);
  }

  private static boolean isOnPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> Path.of(directory, name))
        .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }

  private static boolean unlessRequired(boolean found, String awk) {
    if (Boolean.getBoolean("differential.required")) {
      assertThat(found).as("%s on the PATH, as differential.required is set", awk).isTrue();
    }
    return found;
  }
}
