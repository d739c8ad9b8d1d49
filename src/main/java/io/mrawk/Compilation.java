package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.Resolver;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.ScriptParser;
import io.mrawk.syntax.Severity;
import io.mrawk.syntax.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The steps from source to program, on a stack deep enough for any script within the limits. */
final class Compilation implements Supplier<AwkProgram> {
  private final List<SourceFile> files;
  private final Includes includes;
  private final boolean posix;
  private final Optimization optimization;

  Compilation(List<SourceFile> files, Includes includes, boolean posix, Optimization optimization) {
    this.files = files;
    this.includes = includes;
    this.posix = posix;
    this.optimization = optimization;
  }

  AwkProgram run() {
    return DeepStack.call(this);
  }

  @Override
  public AwkProgram get() {
    Parsed parsed = ScriptParser.parse(files, includes, posix);
    requireNone(parsed.problems());
    Resolution names = Resolver.resolve(parsed.script(), Set.of());
    requireNone(names.problems());
    return new AwkProgram(
        parsed.script(), new Program(parsed.script(), names, optimization), posix);
  }

  private static void requireNone(List<Problem> problems) {
    List<Problem> errors = new ArrayList<>();
    for (Problem problem : problems) {
      if (problem.severity() == Severity.ERROR) {
        errors.add(problem);
      }
    }
    if (!errors.isEmpty()) {
      throw new CompileException(errors);
    }
  }
}
