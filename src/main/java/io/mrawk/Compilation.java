package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.MawkGaps;
import io.mrawk.analysis.ScriptFacts;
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
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps from source to program, on a stack deep enough for any script within the limits. */
final class Compilation implements Supplier<AwkProgram>, Includes {
  private final List<SourceFile> files;
  private final Map<String, SourceFile> included = new LinkedHashMap<>();
  private @Nullable Includes includes;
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
    Parsed parsed = ScriptParser.parse(files, this, language);
    // The program keeps this object, and must not keep the locator of its host.
    includes = null;
    requireNone(parsed.problems());
    if (language == Language.MAWK) {
      requireNone(MawkGaps.in(parsed));
    }
    ScriptFacts facts =
        new ScriptFacts(rewrite == null ? parsed : parsed.with(rewrite.apply(parsed.script())));
    List<Problem> refusals = facts.names().problems();
    requireNone(language == Language.MAWK ? MawkGaps.leftToMawk(refusals) : refusals);
    return new AwkProgram(new Program(facts, language, optimization), this);
  }

  @Override
  public SourceFile load(String name) throws IOException {
    SourceFile file = Objects.requireNonNull(includes).load(name);
    included.put(name, file);
    return file;
  }

  Language language() {
    return language;
  }

  SerializedProgram serialForm() {
    return new SerializedProgram(files, included, language);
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
