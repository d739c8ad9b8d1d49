package io.mrawk;

import io.mrawk.syntax.Problem;
import java.io.IOException;
import java.util.List;

/** A script that cannot be read or cannot run. */
public final class CompileException extends AwkException {
  private static final long serialVersionUID = 1;

  private final boolean unsupported;

  CompileException(List<Problem> problems) {
    super(render(problems), problems.stream().map(Diagnostic::of).toList(), null);
    unsupported = problems.stream().anyMatch(Problem::isUnsupported);
  }

  CompileException(String name, IOException cause) {
    super("cannot read the script \"" + name + "\": " + cause.getMessage(), cause);
    unsupported = false;
  }

  CompileException(OutOfMemoryError cause) {
    super(describe(cause) + " while compiling", cause);
    unsupported = false;
  }

  private static String render(List<Problem> problems) {
    return String.join(
        "\n", problems.stream().map(problem -> problem.render().stripTrailing()).toList());
  }

  /** Whether the script needs what is left out: a gawk extension to load, say, or mawk itself. */
  public boolean isUnsupported() {
    return unsupported;
  }
}
