package io.mrawk.eval;

import io.mrawk.analysis.AssignmentOrder;
import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.build.NodeCounts;
import io.mrawk.eval.build.Scope;
import io.mrawk.eval.build.StatementBuilder;
import io.mrawk.eval.hot.Specializer;
import io.mrawk.eval.hot.TieredCode;
import io.mrawk.eval.node.Stmt;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A script as a tree of nodes, which any number of runs may share. */
public final class Program {
  /** The place of what happens outside the script's text, such as an assignment by the host. */
  public static final Span NOWHERE = new Span(new SourceFile("", new byte[0]), 0, 0);

  private final Resolution names;
  private final NodeCounts counts = new NodeCounts();
  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<Rule.Kind, Stmt> rules = new HashMap<>();
  private final ScriptFacts facts;
  private final Specializer specializer;
  private final Language language;

  private @Nullable SplitPlan plan;
  private @Nullable Program forParts;

  /** The script must have been resolved with no problems. */
  public Program(ScriptFacts facts, Language language, Optimization optimization) {
    this(facts, language, optimization, null);
  }

  private Program(
      ScriptFacts facts, Language language, Optimization optimization, @Nullable SplitPlan partOf) {
    this.facts = facts;
    this.language = language;
    specializer = new Specializer(optimization);
    names = facts.names();
    Script script = facts.parsed().script();
    AssignmentOrder order = language == Language.MAWK ? new AssignmentOrder(script) : null;
    Scope scope =
        new Scope(names, language, order, functions, counts, specializer, partOf, List.of());
    buildFunctions(script, scope);
    StatementBuilder builder = new StatementBuilder(scope);

    for (Rule.Kind kind : Rule.Kind.values()) {
      List<Rule> ofKind = rulesOf(script, kind);

      if (kind == Rule.Kind.MAIN) {
        rules.put(kind, builder.recordLoop(ofKind, NOWHERE));
      } else if (!ofKind.isEmpty() && partOf == null) {
        rules.put(kind, builder.rules(ofKind));
      }
    }
  }

  private void buildFunctions(Script script, Scope scope) {
    List<TieredCode> bodies = new ArrayList<>();
    for (FunctionDefinition definition : script.functions()) {
      TieredCode body = new TieredCode(scope.specializer(), false);
      String name = definition.name().text();
      functions.put(name, new Function(name, definition.parameters().size(), body));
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

  /** Whether and how the script splits. This and {@link #forParts} recurse over its tree. */
  public synchronized SplitPlan plan() {
    if (plan == null) {
      plan = new SplitPlan(facts, language);
    }
    return plan;
  }

  /** The main rules as a part of the input runs them, noting what they add to results. */
  public synchronized Program forParts() {
    if (forParts == null) {
      forParts = new Program(facts, language, specializer.optimization, plan());
    }
    return forParts;
  }

  /**
   * Says that a run has this much input before it, which makes more of the program worth
   * specialising.
   */
  public void expect(long inputBytes) {
    specializer.budget.expect(inputBytes);
  }

  public ScriptFacts facts() {
    return facts;
  }

  public boolean definesFunction(String name) {
    return functions.containsKey(name);
  }

  public Resolution names() {
    return names;
  }

  NodeCounts counts() {
    return counts;
  }

  Set<String> functionNames() {
    return functions.keySet();
  }

  public @Nullable Function function(String name) {
    return functions.get(name);
  }

  /** Null if there are none of the kind; for the main rules, their loop. */
  @Nullable Stmt rules(Rule.Kind kind) {
    return rules.get(kind);
  }
}
