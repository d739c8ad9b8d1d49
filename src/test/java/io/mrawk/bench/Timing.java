package io.mrawk.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Times commands. */
final class Timing {
  private Timing() {}

  /**
   * Wall seconds in a UTF-8 locale. The command must succeed; its standard output goes to a file.
   */
  static double of(List<String> command, Path directory, Path output)
      throws IOException, InterruptedException {
    Path errors = directory.resolve("errors.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().put("LC_ALL", "C.UTF-8");
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException(command + " failed; see " + errors);
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }

  static double of(List<String> command, Path directory) throws IOException, InterruptedException {
    return of(command, directory, Path.of("/dev/null"));
  }
}
