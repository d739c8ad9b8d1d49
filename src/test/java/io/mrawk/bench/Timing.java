package io.mrawk.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one command cost, in seconds. CPU time includes the command's children. */
record Timing(double wall, double cpu) {
  /** Runs a command in a UTF-8 locale. It must succeed; its standard output goes to a file. */
  static Timing of(List<String> command, Path directory, Path output)
      throws IOException, InterruptedException {
    List<String> timed =
        new ArrayList<>(
            List.of("bash", "-c", "TIMEFORMAT='%R %U %S'; time \"$@\" 2>errors.log", "bash"));
    timed.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(timed).directory(directory.toFile()).redirectOutput(output.toFile());
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    String[] seconds =
        new String(process.getErrorStream().readAllBytes(), UTF_8).strip().split(" ");
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed; see " + directory.resolve("errors.log"));
    }
    return new Timing(
        Double.parseDouble(seconds[0]),
        Double.parseDouble(seconds[1]) + Double.parseDouble(seconds[2]));
  }

  static Timing of(List<String> command, Path directory) throws IOException, InterruptedException {
    return of(command, directory, Path.of("/dev/null"));
  }
}
