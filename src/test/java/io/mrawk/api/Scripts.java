package io.mrawk.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.mrawk.Awk;
import io.mrawk.AwkRun;
import io.mrawk.FileLocator;
import io.mrawk.RunException;
import io.mrawk.Source;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;

/** Short ways to run a script through the public API. */
final class Scripts {
  private Scripts() {}

  static AwkRun run(String script) {
    return Awk.compile(Source.of("test.awk", script)).newRun();
  }

  static AwkRun trusted(String script, Path directory) {
    return run(script).allowFiles(FileLocator.in(directory)).allowCommands(directory);
  }

  static String output(AwkRun run) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    run.output(out).execute();
    return out.toString(UTF_8);
  }

  static RunException failure(AwkRun run) {
    return assertThrows(RunException.class, run::execute);
  }
}
