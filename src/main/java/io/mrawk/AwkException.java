package io.mrawk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mistake in a command line, a script or its input. The message is ready to show to a user. */
public abstract class AwkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Diagnostic[] diagnostics;

  AwkException(String message, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
    super(message, cause);
    this.diagnostics = diagnostics.toArray(new Diagnostic[0]);
  }

  /** A mistake that has no place in a script. */
  AwkException(String reason, @Nullable Throwable cause) {
    this("mrawk: error: " + reason, List.of(Diagnostic.of(reason)), cause);
  }

  static String describe(OutOfMemoryError failure) {
    return String.valueOf(failure.getMessage()).contains("native thread")
        ? "out of memory or processes: cannot start a thread"
        : "out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB";
  }

  /** The first mistake. */
  public Diagnostic diagnostic() {
    return diagnostics[0];
  }

  /** Every mistake. Only compiling finds more than one. */
  public List<Diagnostic> diagnostics() {
    return List.of(diagnostics);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
