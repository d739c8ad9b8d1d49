package io.mrawk;

import io.mrawk.run.Failure;
import java.util.List;
import java.util.function.Supplier;

/** A mistake in a command line, a script or its input. The message is ready to show to a user. */
public abstract class AwkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Failure failure;
  private final Diagnostic[] diagnostics;

  AwkException(Failure failure) {
    super(failure.getMessage(), failure.getCause());
    this.failure = failure;
    diagnostics =
        failure.problems.isEmpty()
            ? new Diagnostic[] {new Diagnostic(failure.reason, "", 0, 0, "", "")}
            : failure.problems.stream().map(Diagnostic::of).toArray(Diagnostic[]::new);
  }

  /** Does some work of the engine's, and throws its failure as the API's own exception. */
  static <T> T reporting(Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      throw switch (failure.stage) {
        case USAGE -> new UsageException(failure);
        case COMPILE -> new CompileException(failure);
        case RUN -> new RunException(failure);
      };
    }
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
