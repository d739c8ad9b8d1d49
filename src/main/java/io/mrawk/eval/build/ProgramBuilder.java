package io.mrawk.eval.build;

import io.mrawk.analysis.AssignmentOrder;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.eval.Function;
import io.mrawk.eval.NodeCounts;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.hot.Specializer;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    AssignmentOrder order = language == Language.MAWK ? new AssignmentOrder(script) : null;
    Scope scope =
        new Scope(
            facts,
            language,
            order,
            new LinkedHashMap<>(),
            new NodeCounts(),
            new Specializer(optimization),
            rewriter,
            List.of());
    buildFunctions(script, scope);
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
      bodies
          .get(i)
          .holding(new StatementBuilder(scope.within(definition)).build(definition.body()));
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
