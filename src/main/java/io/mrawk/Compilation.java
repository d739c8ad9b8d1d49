package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.MawkGaps;
import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.Resolver;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.ScriptParser;
import io.mrawk.syntax.Severity;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps from source to program, on a stack deep enough for any script within the limits. */
final class Compilation implements Supplier<AwkProgram> {
  private final List<SourceFile> files;
  private final Includes includes;
  private final Language language;
  private final Optimization optimization;
  private @Nullable UnaryOperator<Script> rewrite;

  Compilation(
      List<SourceFile> files, Includes includes, Language language, Optimization optimization) {
    this.files = files;
    this.includes = includes;
    this.language = language;
    this.optimization = optimization;
  }

  AwkProgram run() {
    try {
      return DeepStack.call(this);
    } catch (OutOfMemoryError e) {
      throw new CompileException(e);
    }
  }

  /** Has the tree changed between parsing and resolving. */
  Compilation rewriting(UnaryOperator<Script> change) {
    rewrite = change;
    return this;
  }

  @Override
  public AwkProgram get() {
    Parsed parsed = ScriptParser.parse(files, includes, language);
    requireNone(parsed.problems());
    if (language == Language.MAWK) {
      requireNone(MawkGaps.in(parsed));
    }
    Script script = rewrite == null ? parsed.script() : rewrite.apply(parsed.script());
    Resolution names = Resolver.resolve(script, Set.of());
    requireNone(
        language == Language.MAWK ? MawkGaps.leftToMawk(names.problems()) : names.problems());
    return new AwkProgram(
        script, names, new Program(script, names, language, optimization), language);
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
