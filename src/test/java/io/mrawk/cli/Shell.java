package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Runs a line of shell in a directory, with the launcher on PATH. Text is one byte a character. */
final class Shell {
  static final Path LAUNCHER = Path.of("bin/mrawk").toAbsolutePath();

  private Shell() {}

  record Outcome(int status, String output, String errors) {}

  static Outcome run(Path directory, String line) throws IOException, InterruptedException {
    Path script = Files.writeString(directory.resolve(".line"), line, ISO_8859_1);
    Path output = directory.resolve(".output");
    Path errors = directory.resolve(".errors");
    ProcessBuilder builder =
        new ProcessBuilder("/bin/sh", script.toString())
            .directory(directory.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(Set.of("PATH"));
    environment.merge("PATH", LAUNCHER.getParent().toString(), (old, bin) -> bin + ":" + old);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("LAUNCHER", LAUNCHER.toString());
    int status = builder.start().waitFor();
    return new Outcome(
        status, Files.readString(output, ISO_8859_1), Files.readString(errors, ISO_8859_1));
  }

  static Outcome printing(String output) {
    return new Outcome(0, output, "");
  }
}
