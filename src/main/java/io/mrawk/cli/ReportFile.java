package io.mrawk.cli;

import io.mrawk.host.Locator;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Run;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.SystemErrors;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file that an option names for a report on a run, or else the run's standard error. */
class ReportFile implements Closeable {
  final Run run;
  final String name;
  private final String contents;
  private final @Nullable OutputStream file;
  private final boolean isStandardOutput;

  /** The file is made at once, so that one from an earlier run is never taken for this run's. */
  ReportFile(Run run, Option option, String contents, CommandLine arguments, Locator files)
      throws IOException {
    this.run = run;
    this.contents = contents;
    String given = arguments.options.value(option);
    name = given.isEmpty() ? "standard error" : given;
    // Opening these anew would empty a file that they are redirected to, and write over its text.
    isStandardOutput = given.equals("-") || given.equals("/dev/stdout");
    boolean isStandard = isStandardOutput || given.isEmpty() || given.equals("/dev/stderr");
    try {
      file =
          isStandard
              ? null
              : Files.newOutputStream(notAnInput(files.locate(given), arguments, files));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Path notAnInput(Path report, CommandLine arguments, Locator files) throws IOException {
    List<String> inputs = new ArrayList<>(arguments.operands());
    run.script.files.forEach(script -> inputs.add(script.name()));
    run.script.included.values().forEach(script -> inputs.add(script.name()));
    inputs.add("-");
    for (String each : inputs) {
      Path input = files.locate(each.equals("-") ? "/dev/stdin" : each);
      if (Files.isRegularFile(report) && Files.exists(input) && Files.isSameFile(report, input)) {
        throw new IOException("it is also an input");
      }
    }
    return report;
  }

  final void write(byte[] text) throws IOException {
    try {
      OutputStream standard = isStandardOutput ? run.host.output : run.host.errors;
      (file == null ? standard : file).write(text);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private IOException failure(IOException cause) {
    return new IOException(
        "cannot write " + contents + " to " + name + ": " + SystemErrors.reason(cause), cause);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
