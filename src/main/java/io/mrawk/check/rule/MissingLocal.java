package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A function's working variable that is global because the parameter list lacks it. */
public final class MissingLocal implements ScriptRule {
  private static final String CODE = "AWK2002";

  /** Capitals, a leading underscore and a namespace are how authors mark a deliberate global. */
  private static final Pattern ORDINARY_NAME = Pattern.compile("[a-z]\\w*");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Set<Span> counters = loopCounters(subject);
    Set<Span> inLoopTests =
        subject
            .inLoopTests(Expression.Variable.class)
            .map(Expression::span)
            .collect(Collectors.toSet());
    for (ScriptVariable variable : subject.variables.all()) {
      if (variable.global
          && ORDINARY_NAME.matcher(variable.name).matches()
          && carriesNothing(variable)) {
        boolean inRules = variable.uses.stream().anyMatch(use -> use.function() == null);
        for (List<VariableUse> uses : byFunction(variable)) {
          VariableUse first = uses.get(0);
          boolean counter =
              counters.contains(first.span())
                  || first.action() == VariableUse.Action.ITERATE
                  || stepsLoop(uses, inLoopTests);
          if (counter || (!inRules && uses.stream().anyMatch(VariableUse::reads))) {
            report.accept(problem(first, Objects.requireNonNull(first.function())));
          }
        }
      }
    }
  }

  /** Whether these uses count a while loop's rounds. */
  private static boolean stepsLoop(List<VariableUse> uses, Set<Span> inLoopTests) {
    return uses.stream().anyMatch(use -> use.action() == VariableUse.Action.COUNT)
        && uses.stream().anyMatch(use -> inLoopTests.contains(use.span()));
  }

  /** Whether every rule and function sets the variable before it reads it. */
  private static boolean carriesNothing(ScriptVariable variable) {
    return variable.uses.stream().allMatch(use -> !use.reads() || use.setBefore());
  }

  private static Collection<List<VariableUse>> byFunction(ScriptVariable variable) {
    Map<Name, List<VariableUse>> groups = new LinkedHashMap<>();
    for (VariableUse use : variable.uses) {
      if (use.function() != null) {
        groups.computeIfAbsent(use.function().name(), name -> new ArrayList<>()).add(use);
      }
    }
    return groups.values();
  }

  private static Set<Span> loopCounters(CheckedScript subject) {
    Set<Span> counters = new HashSet<>();
    for (Statement.For loop : subject.nodes.of(Statement.For.class)) {
      if (loop.start() instanceof Statement.Evaluate start
          && start.expression() instanceof Assignment assignment) {
        counters.add(assignment.target().span());
      }
    }
    return counters;
  }

  private static Problem problem(VariableUse use, FunctionDefinition function) {
    String name = use.node().name();
    List<Name> parameters = function.parameters();
    Span last =
        parameters.isEmpty()
            ? function.name().span()
            : parameters.get(parameters.size() - 1).span();
    int at = last.end();
    if (parameters.isEmpty()) {
      at += last.gapBefore(function.body().span()).text().indexOf('(') + 1;
    }
    // By custom a wide gap parts the locals from the true parameters.
    boolean hasGap = function.name().span().through(last).text().contains("  ");
    String addition = (parameters.isEmpty() ? "" : ",") + (hasGap ? " " : "    ") + name;
    return Problem.warning(
            use.span(),
            CODE,
            "'%s' is used like a local of '%s', but is global"
                .formatted(name, function.name().text()),
            "add it to the end of the parameter list")
        .withFix(new Span(last.source(), at, at), addition);
  }
}
