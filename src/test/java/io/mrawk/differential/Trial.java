package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.AwkArguments;
import io.mrawk.AwkException;
import io.mrawk.CompileException;
import io.mrawk.FileLocator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A program with its input and locale, which mrawk and the named awk can both run. */
record Trial(String awk, String program, String input, String locale) {
  /** Stands for any failure, since the two awks' messages and statuses are their own. */
  static final String FAILED = "[failed]";

  /** All that mrawk gives for a program that a job would leave to the other awk. */
  static final String FORKED = "[forked]";

  private static final int PATIENCE_SECONDS = 5;

  Trial withProgram(String text) {
    return new Trial(awk, text, input, locale);
  }

  Trial withInput(String text) {
    return new Trial(awk, program, text, locale);
  }

  /** The output, a char for each byte, and then how the run ended. */
  String inMrawk() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    String ending;
    try {
      AwkArguments arguments =
          AwkArguments.parse(awk.equals("mawk") ? List.of("--mawk", program) : List.of(program))
              .sandboxed();
      Path here = Path.of("");
      FileLocator files = FileLocator.in(here);
      int status =
          arguments
              .newRun(arguments.compile(files, Map.of()), files, here)
              .environment(Map.of("LC_ALL", locale))
              .input(inputStream())
              .output(output)
              .execute()
              .exitStatus();
      ending = ending(status);
    } catch (AwkException failure) {
      ending =
          failure instanceof CompileException refusal && refusal.isUnsupported() ? FORKED : FAILED;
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

  /** The same from the other awk, unless it crashes or hangs, as regex libraries sometimes do. */
  Optional<String> inOtherAwk(Path directory) throws IOException, InterruptedException {
    Path script = Files.writeString(directory.resolve("trial.awk"), program);
    Path output = directory.resolve("output");
    Path errors = directory.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(awk, "-f", script.toString())
            .redirectInput(Files.writeString(directory.resolve("input"), input).toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("LC_ALL", locale);
    Process process = builder.start();
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
      return Optional.empty();
    }
    if (process.exitValue() > 128
        || Files.readString(errors, ISO_8859_1).contains("internal error")) {
      return Optional.empty();
    }
    return Optional.of(Files.readString(output, ISO_8859_1) + ending(process.exitValue()));
  }

  private static String ending(int status) {
    return status == 1 || status == 2 ? FAILED : "[exit " + status + "]";
  }
}
