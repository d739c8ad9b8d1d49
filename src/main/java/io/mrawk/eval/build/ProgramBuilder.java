package io.mrawk.eval.build;

import io.mrawk.analysis.AssignmentOrder;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.eval.Function;
import io.mrawk.eval.NodeCounts;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Optimizer;
import io.mrawk.eval.Program;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.hot.Specializer;
import io.mrawk.eval.statement.Statements;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a script, which must have been resolved with no problems, into a program. */
public final class ProgramBuilder {
  private ProgramBuilder() {}

  /** With a rewriter, the program has only the main rules. */
  public static Program build(
      ScriptFacts facts,
      Language language,
      Optimization optimization,
      @Nullable Rewriter rewriter) {
    Script script = facts.parsed().script();
    Scope scope = newScope(facts, language, optimization, rewriter, new NodeCounts());
    StatementBuilder builder = new StatementBuilder(scope);
    Map<Rule.Kind, Stmt> rules = new HashMap<>();
    for (Rule.Kind kind : Rule.Kind.values()) {
      List<Rule> ofKind = rulesOf(script, kind);
      if (kind == Rule.Kind.MAIN) {
        rules.put(kind, builder.recordLoop(ofKind, Program.NOWHERE));
      } else if (!ofKind.isEmpty() && rewriter == null) {
        rules.put(kind, builder.rules(ofKind));
      }
    }
    return new Program(
        facts, language, scope.counts(), scope.functions(), rules, scope.specializer());
  }

  /**
   * Code that runs within a run of another program of the same script.
   *
   * @param regexes how many regex literals that run must then have room for
   */
  public record Pieces(List<Stmt> code, Optimizer optimizer, int regexes) {}

  /**
   * Rules and statements, and what is to run before them.
   *
   * @param asRound makes a loop's round of the two, if they are to be repeated
   */
  public record Piece(Stmt before, List<?> parts, @Nullable UnaryOperator<Stmt> asRound) {}

  /** Builds each piece by itself, for a run of {@code whole}. */
  public static Pieces build(
      Program whole, Optimization optimization, Rewriter rewriter, List<Piece> pieces) {
    NodeCounts counts = new NodeCounts();
    counts.regexes = whole.counts().regexes;
    counts.columnNames = whole.counts().columnNames;
    counts.waitingSites = whole.counts().waitingSites;
    Scope scope = newScope(whole.facts(), whole.language(), optimization, rewriter, counts);
    StatementBuilder builder = new StatementBuilder(scope);
    List<Stmt> code = new ArrayList<>();
    for (Piece piece : pieces) {
      Stmt once = Statements.sequence(List.of(piece.before, builder.rules(piece.parts)));
      code.add(
          piece.asRound == null
              ? builder.apart(once)
              : builder.loop(piece.asRound.apply(once), Program.NOWHERE));
    }
    return new Pieces(code, scope.specializer(), counts.regexes);
  }

  private static Scope newScope(
      ScriptFacts facts,
      Language language,
      Optimization optimization,
      @Nullable Rewriter rewriter,
      NodeCounts counts) {
    Script script = facts.parsed().script();
    AssignmentOrder order = language == Language.MAWK ? new AssignmentOrder(script) : null;
    Scope scope =
        new Scope(
            facts,
            language,
            order,
            new LinkedHashMap<>(),
            counts,
            new Specializer(optimization),
            rewriter,
            List.of());
    buildFunctions(script, scope);
    return scope;
  }

  private static void buildFunctions(Script script, Scope scope) {
    List<TieredCode> bodies = new ArrayList<>();
    for (FunctionDefinition definition : script.functions()) {
      TieredCode body = new TieredCode(scope.specializer(), false);
      String name = definition.name().text();
      scope.functions().put(name, new Function(name, definition.parameters().size(), body));
      bodies.add(body);
    }
    for (int i = 0; i < bodies.size(); i++) {
      FunctionDefinition definition = script.functions().get(i);
      bodies.get(i).holding(new StatementBuilder(scope.within(definition)).body(definition));
    }
  }

  private static List<Rule> rulesOf(Script script, Rule.Kind kind) {
    List<Rule> found = new ArrayList<>();
    for (Rule rule : script.rules()) {
      if (rule.kind() == kind) {
        found.add(rule);
      }
    }
    return found;
  }
}
