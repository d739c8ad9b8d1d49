package io.mrawk.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.MawkGaps;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.eval.build.ProgramBuilder;
import io.mrawk.parallel.SplitProgram;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxPrinter;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A script that is ready to run, with the sources that it was made from. */
public final class CompiledScript {
  /** No script can spell this, so it clashes with no name in an expression. */
  public static final String EXPRESSION = "<expression>";

  public final List<SourceFile> files;

  /** What each {@code @include} has found. */
  public final Map<String, SourceFile> included;

  public final Program program;
  private final Optimization optimization;
  private final Map<String, SplitProgram> parts = new HashMap<>();
  private @Nullable Boolean needsOwnThread;

  private CompiledScript(
      List<SourceFile> files,
      Map<String, SourceFile> included,
      ScriptFacts facts,
      Language language,
      Optimization optimization) {
    this.files = files;
    this.included = included;
    this.optimization = optimization;
    program = ProgramBuilder.build(facts, language, optimization, null);
  }

  /** Throws a {@link Failure} if the script cannot run. */
  public static CompiledScript of(
      List<SourceFile> files, Includes includes, Language language, Optimization optimization) {
    return new Compiler(files, new LinkedHashMap<>(), includes, language, optimization, false)
        .run();
  }

  /** Compiles one expression, as the function {@link #EXPRESSION}. */
  public static CompiledScript ofExpression(String text) {
    List<SourceFile> files = List.of(new SourceFile(EXPRESSION, text.getBytes(UTF_8)));
    return new Compiler(
            files, Map.of(), ScriptFiles.none(), Language.GAWK, Optimization.ADAPTIVE, true)
        .run();
  }

  /** The same script with nodes that count, so that its runs have a {@link Run#profile}. */
  public CompiledScript profiled() {
    return DeepStack.call(
        () ->
            new CompiledScript(
                files,
                included,
                new ScriptFacts(facts().parsed(), true),
                program.language(),
                optimization));
  }

  public ScriptFacts facts() {
    return program.facts();
  }

  /** Whether this is one of awk's own variables, or a global that the script names. */
  public boolean hasVariable(String name) {
    return program.names().globalSlot(name) >= 0;
  }

  public boolean readsEnvironment() {
    return facts().sees(SpecialVariable.ENVIRON);
  }

  /**
   * How the main rules run on parts of the input. A job's tasks may read a first file before
   * theirs.
   */
  public SplitPlan plan(Way way, boolean hasFirstFile) {
    return DeepStack.call(parts(way, hasFirstFile)::plan);
  }

  synchronized SplitProgram parts(Way way, boolean hasFirstFile) {
    String key = way.name().concat(Boolean.toString(hasFirstFile));
    parts.putIfAbsent(key, new SplitProgram(program, optimization, way, hasFirstFile));
    return Objects.requireNonNull(parts.get(key));
  }

  /** The syntax tree, for people to read. */
  public String syntaxTree() {
    return DeepStack.call(() -> SyntaxPrinter.dump(facts().parsed().script()));
  }

  /** Whether a session's script cannot run on the caller's stack. */
  boolean needsOwnThread() {
    Boolean known = needsOwnThread;
    if (known == null) {
      known = facts().mayGetInput() || facts().needsDeepStack();
      needsOwnThread = known;
    }
    return known;
  }

  /**
   * The steps from source to program, on a stack deep enough for any script within the limits. It
   * is no lambda, since a JVM's first one is slow.
   */
  private record Compiler(
      List<SourceFile> files,
      Map<String, SourceFile> included,
      Includes includes,
      Language language,
      Optimization optimization,
      boolean isExpression)
      implements Supplier<CompiledScript>, Includes {
    CompiledScript run() {
      try {
        return DeepStack.call(this);
      } catch (OutOfMemoryError e) {
        throw Failure.outOfMemory(Failure.Stage.COMPILE, e);
      }
    }

    @Override
    public CompiledScript get() {
      Parsed parsed = ScriptParser.parse(files, this, language);
      requireNone(parsed.problems());
      if (language == Language.MAWK) {
        requireNone(MawkGaps.in(parsed));
      }
      ScriptFacts facts =
          new ScriptFacts(isExpression ? parsed.with(asFunction(parsed.script())) : parsed);
      List<Problem> refusals = facts.names().problems();
      requireNone(language == Language.MAWK ? MawkGaps.leftToMawk(refusals) : refusals);
      return new CompiledScript(files, included, facts, language, optimization);
    }

    @Override
    public SourceFile load(String name) throws IOException {
      SourceFile file = includes.load(name);
      included.put(name, file);
      return file;
    }

    /** An expression alone parses as a rule with a pattern and no action. */
    private Script asFunction(Script script) {
      Span whole = new Span(files.get(0), 0, files.get(0).text().length());
      Rule rule = script.rules().size() == 1 ? script.rules().get(0) : null;
      Expression pattern =
          rule == null || rule.action() != null || rule.rangeEnd() != null ? null : rule.pattern();
      if (pattern == null || !script.functions().isEmpty()) {
        throw Failure.inScript(
            List.of(Problem.error(whole, ErrorCodes.SYNTAX, "this is not one expression", null)));
      }
      Statement.Block body =
          new Statement.Block(whole, List.of(new Statement.Return(pattern.span(), pattern)));
      return new Script(
          List.of(),
          List.of(new FunctionDefinition(whole, new Name(whole, EXPRESSION), List.of(), body)));
    }

    private static void requireNone(List<Problem> problems) {
      List<Problem> errors = new ArrayList<>();
      for (Problem problem : problems) {
        if (problem.isError()) {
          errors.add(problem);
        }
      }
      if (!errors.isEmpty()) {
        throw Failure.inScript(errors);
      }
    }
  }
}
