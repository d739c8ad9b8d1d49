package io.mrawk.runtime;

import io.mrawk.runtime.record.RecordSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run may reach outside itself. The run closes none of these streams.
 *
 * @param inputs what the script may read by name, even if it may open no other file
 * @param files null if the script may not open files
 * @param commandDirectory where commands run; null if the script may not run any
 * @param ownsProcess whether the three streams are the process's own, which commands then inherit
 * @param lineBuffered whether output is passed on after each statement
 * @param records what stands in for {@code input}, if anything
 */
public record Host(
    InputStream input,
    OutputStream output,
    OutputStream errors,
    Map<String, String> environment,
    Map<String, Locator> inputs,
    @Nullable Locator files,
    @Nullable Path commandDirectory,
    boolean ownsProcess,
    boolean lineBuffered,
    @Nullable RecordSource records) {

  /** Finds the file that a script means by a name. */
  public interface Locator {
    Path locate(String name) throws IOException;
  }
}
