package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows a value back through variables, arrays and calls to the expressions that it came from.
 */
final class ValueOrigins {
  final List<Expression> found = new ArrayList<>();

  private final ScriptVariables variables;
  private final ScriptFacts facts;
  private final Set<String> seenCalls = new HashSet<>();
  private final Set<ScriptVariable> seenValues = new HashSet<>();
  private final Set<ScriptVariable> seenKeys = new HashSet<>();
  private int stepsLeft = CheckedScript.MOST_STEPS;

  ValueOrigins(ScriptVariables variables, ScriptFacts facts, Expression value) {
    this.variables = variables;
    this.facts = facts;
    follow(value);
  }

  private void follow(Expression value) {
    Expression bare = value.bare();
    if (bare instanceof Expression.Assignment assignment) {
      follow(assignment.value());
    } else if (bare instanceof Expression.Conditional choice) {
      follow(choice.ifTrue());
      follow(choice.ifFalse());
    } else if (bare.root() instanceof Expression.Variable mention) {
      values(mention);
    } else if (!(bare instanceof Expression.Call call && --stepsLeft > 0 && followsResults(call))) {
      found.add(bare);
    }
  }

  /** False if the function is not the script's, or returns nothing. */
  private boolean followsResults(Expression.Call call) {
    List<Expression> results =
        Stream.ofNullable(facts.functionCalledBy(call))
            .flatMap(function -> function.find(Statement.Return.class))
            .flatMap(result -> Stream.ofNullable(result.value()))
            .toList();
    if (seenCalls.add(call.function().text())) {
      results.forEach(this::follow);
    }
    return !results.isEmpty();
  }

  private boolean enters(ScriptVariable variable, Expression mention, Set<ScriptVariable> seen) {
    if (!seen.add(variable)) {
      return false;
    }
    stepsLeft -= variable.uses.size();
    if (stepsLeft < 0) {
      found.add(mention);
    }
    return stepsLeft >= 0;
  }

  private void values(Expression.Variable mention) {
    ScriptVariable variable = variables.of(mention);
    if (!enters(variable, mention, seenValues)) {
      return;
    }
    List<VariableUse> writes = variable.writes();
    List<Expression> arguments =
        variable.callsOfOwner(facts).stream()
            .limit(CheckedScript.MOST_STEPS)
            .filter(call -> variable.position < call.arguments().size())
            .map(call -> call.arguments().get(variable.position))
            .toList();
    stepsLeft -= arguments.size();
    arguments.forEach(this::follow);
    boolean readFirst =
        !variable.global && variable.uses.get(0).action() == VariableUse.Action.READ;
    if (arguments.isEmpty() && (writes.isEmpty() || readFirst)) {
      found.add(mention);
    }
    for (VariableUse write : writes) {
      if (write.action() == VariableUse.Action.COUNT) {
        found.add(new Expression.Increment(write.span(), write.node(), 1, true));
      } else if (write.value() == null) {
        found.add(mention);
      } else if (write.action() == VariableUse.Action.ITERATE) {
        keys(write.value());
      } else {
        follow(write.value());
      }
    }
  }

  private void keys(Expression iterated) {
    Expression.Variable mention = (Expression.Variable) iterated.root();
    ScriptVariable array = variables.of(mention);
    if (!enters(array, mention, seenKeys)) {
      return;
    }
    if (!array.global || array.isSpecial() || array.has(VariableUse.Action.PASS)) {
      found.add(mention);
    }
    for (VariableUse use : array.uses) {
      for (Expression part = use.whole(); part instanceof Element element; part = element.array()) {
        if (element.depth() == iterated.depth() + 1) {
          element.subscripts().forEach(this::follow);
        }
      }
    }
  }
}
