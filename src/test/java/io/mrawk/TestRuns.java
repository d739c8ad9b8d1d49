package io.mrawk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.eval.Optimization;
import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.run.ScriptFiles;
import io.mrawk.runtime.stream.FileAccess;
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
    Locator files = FileAccess.within(directory);
    int status;
    try {
      CommandLine line = CommandLine.parse(words);
      Host host = new Host();
      host.input = new ByteArrayInputStream(input);
      host.output = output;
      host.errors = errors;
      Run run =
          line.newRun(
              line.compile(new ScriptFiles(files, environment), optimization),
              host,
              files,
              directory);
      run.maxMemory = Runtime.getRuntime().maxMemory() / 4;
      run.useEnvironment(environment);
      status = run.execute();
    } catch (Failure e) {
      errors.writeBytes(e.getMessage().getBytes(UTF_8));
      status = e.stage == Failure.Stage.RUN ? 2 : 1;
    }
    return new Outcome(output.toString(ISO_8859_1), errors.toString(UTF_8), status);
  }
}
