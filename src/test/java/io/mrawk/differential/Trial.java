package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.Awk;
import io.mrawk.AwkException;
import io.mrawk.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A program with its input and locale, which either awk can run. */
record Trial(String program, String input, String locale) {
  /** Stands for any failure, since the two awks' messages and statuses are their own. */
  static final String FAILED = "[failed]";

  private static final int GAWK_PATIENCE_SECONDS = 5;

  /** The output, a char for each byte, and then how the run ended. */
  String inMrawk() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    String ending;
    try {
      int status =
          Awk.compile(Source.of("trial.awk", program))
              .newRun()
              .environment(Map.of("LC_ALL", locale))
              .input(inputStream())
              .output(output)
              .execute()
              .exitStatus();
      ending = ending(status);
    } catch (AwkException failure) {
      ending = FAILED;
    }
    return output.toString(ISO_8859_1) + ending;
  }

  /** About half of all inputs trickle in, so that reads end inside separators and characters. */
  private InputStream inputStream() {
    byte[] bytes = input.getBytes(UTF_8);
    int mostPerRead = bytes.length % 2 == 0 ? Integer.MAX_VALUE : 1 + bytes.length % 3;
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, mostPerRead));
      }
    };
  }

  /** The same from gawk, unless it crashes or hangs, as its regex library sometimes does. */
  Optional<String> inGawk(Path directory) throws IOException, InterruptedException {
    Path script = Files.writeString(directory.resolve("trial.awk"), program);
    Path output = directory.resolve("output");
    Path errors = directory.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder("gawk", "-f", script.toString())
            .redirectInput(Files.writeString(directory.resolve("input"), input).toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("LC_ALL", locale);
    Process gawk = builder.start();
    if (!gawk.waitFor(GAWK_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      gawk.destroyForcibly().waitFor();
      return Optional.empty();
    }
    if (gawk.exitValue() > 128 || Files.readString(errors, ISO_8859_1).contains("internal error")) {
      return Optional.empty();
    }
    return Optional.of(Files.readString(output, ISO_8859_1) + ending(gawk.exitValue()));
  }

  private static String ending(int status) {
    return status == 1 || status == 2 ? FAILED : "[exit " + status + "]";
  }
}
