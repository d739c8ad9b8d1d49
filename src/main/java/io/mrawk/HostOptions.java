package io.mrawk;

import io.mrawk.runtime.Host;
import io.mrawk.runtime.record.RecordSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The streams, files, commands and environment that an {@link AwkRun} has been given. */
final class HostOptions {
  final Map<String, Host.Locator> namedInputs = new HashMap<>();
  @Nullable InputStream input;
  OutputStream output = OutputStream.nullOutputStream();
  OutputStream errors = OutputStream.nullOutputStream();
  Map<String, String> environment = Map.of();
  boolean hidesEnvironment;
  Host.@Nullable Locator files;
  @Nullable Path commandDirectory;
  boolean ownsProcess;
  boolean lineBuffered;

  static Host.Locator locator(FileLocator locator) {
    return new Host.Locator() {
      @Override
      public Path locate(String name) throws IOException {
        return locator.locate(name);
      }
    };
  }

  /** With {@code records}, output goes there, and after each statement if that is asked for. */
  Host host(@Nullable RecordSource pushed, @Nullable OutputStream records, boolean eachStatement) {
    return new Host(
        input == null ? InputStream.nullInputStream() : input,
        records == null ? output : records,
        errors,
        hidesEnvironment ? Map.of() : environment,
        namedInputs,
        files,
        commandDirectory,
        ownsProcess,
        lineBuffered || eachStatement,
        pushed);
  }
}
