package io.mrawk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.eval.Optimization;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs an argument list in this JVM, at a chosen level of optimisation. */
public final class TestRuns {
  private TestRuns() {}

  /** What a run left behind. Text is one character a byte, so that any bytes can be compared. */
  public record Outcome(String output, String errors, int status) {}

  /** Failures become what the command line makes of them: a message and a status. */
  public static Outcome run(
      List<String> words,
      byte[] input,
      Path directory,
      Map<String, String> environment,
      Optimization optimization) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    FileLocator files = FileLocator.in(directory);
    int status;
    try {
      AwkArguments arguments = AwkArguments.parse(words);
      status =
          arguments
              .newRun(arguments.compile(files, environment, optimization), files, directory)
              .environment(environment)
              .input(new ByteArrayInputStream(input))
              .output(output)
              .errors(errors)
              .execute()
              .exitStatus();
    } catch (AwkException e) {
      errors.writeBytes(e.getMessage().getBytes(UTF_8));
      status = e instanceof RunException ? 2 : 1;
    }
    return new Outcome(output.toString(ISO_8859_1), errors.toString(UTF_8), status);
  }
}
