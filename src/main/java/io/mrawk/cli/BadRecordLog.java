package io.mrawk.cli;

import io.mrawk.host.Locator;
import io.mrawk.job.BadRecordLine;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.stream.FileAccess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes the records that a run sets aside to a file, or else to standard error. */
final class BadRecordLog implements Consumer<Failure>, AutoCloseable {
  private final String name;
  private final OutputStream lines;
  private long count;

  /** The file is made at once, so that one from an earlier run is never taken for this run's. */
  BadRecordLog(CommandLine arguments, Locator files) throws IOException {
    String given =
        arguments.has(Option.BAD_RECORDS) ? arguments.options.value(Option.BAD_RECORDS) : null;
    name = given == null ? "standard error" : given;
    try {
      lines =
          given == null
              ? System.err
              : Files.newOutputStream(notAnInput(files.locate(given), arguments, files));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static Path notAnInput(Path file, CommandLine arguments, Locator files)
      throws IOException {
    for (String operand : arguments.operands()) {
      Path input = files.locate(operand.equals("-") ? "/dev/stdin" : operand);
      if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(file, input)) {
        throw new IOException("it is also an input");
      }
    }
    return file;
  }

  @Override
  public void accept(Failure bad) {
    count++;
    try {
      lines.write(BadRecordLine.of(BadRecordLine.place(bad), bad));
      lines.flush();
    } catch (IOException e) {
      throw new Fault(String.valueOf(failure(e).getMessage()), e);
    }
  }

  private IOException failure(IOException cause) {
    return new IOException(
        "cannot write bad records to " + name + ": " + FileAccess.reason(cause), cause);
  }

  @Override
  public void close() throws IOException {
    if (count > 0) {
      System.err.println(
          "mrawk: warning: "
              + count
              + (count == 1 ? " bad record was" : " bad records were")
              + " set aside, to "
              + name);
    }
    if (lines != System.err) {
      lines.close();
    }
  }
}
