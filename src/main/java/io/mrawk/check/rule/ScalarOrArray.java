package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.analysis.VariableUse.Shape;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A variable that is used both as a scalar and as an array, directly or through a call. */
public final class ScalarOrArray extends ScriptRule {
  private static final String CODE = "AWK1013";

  private final Map<ScriptVariable, Shape> known = new HashMap<>();

  @Override
  protected void check() {

    for (ScriptVariable variable : variables.all) {
      Shape shape = shapeOf(variable);
      if (shape != Shape.EITHER) {
        variable.uses.stream()
            .filter(use -> demandOf(use) != Shape.EITHER && demandOf(use) != shape)
            .filter(use -> !isApart(use))
            .findFirst()
            .ifPresent(use -> reportClash(variable, use));
      }
    }
    for (Expression call : subject.all(Expression.class)) {
      for (int i = 0; i < call.operands().size(); i++) {
        Expression argument = call.operands().get(i);
        if (!(argument.root() instanceof Expression.Variable) && needsArray(call, i)) {
          String function =
              call instanceof Call own ? own.function().text() : call.text().split("\\s*\\(", 2)[0];
          String message =
              "'" + function + "' needs an array here, not " + Excerpt.quote(argument.text());
          error(argument, CODE, message, "pass an array's name");
        }
      }
    }
  }

  private boolean needsArray(Expression call, int position) {
    FunctionDefinition callee = facts.functionCalledBy(call);
    if (callee == null || position >= callee.parameters().size()) {
      return call instanceof Expression.BuiltinCall builtin
          && builtin.function().needsArray(position);
    }
    // An empty string or a zero is a usual stand-in for an array that will not be touched.
    return shapeOf(variables.parameter(callee, position)) == Shape.ARRAY
        && !Set.of("\"\"", "0").contains(call.operands().get(position).text());
  }

  private void reportClash(ScriptVariable variable, VariableUse use) {
    Shape shape = shapeOf(variable);
    String origin =
        variable.isSpecial()
            ? ""
            : firstDemand(variable).map(first -> " on line " + first.span().line()).orElse("");
    String message =
        "'%s' is %s%s, but is used as %s here"
            .formatted(variable.name, noun(shape), origin, noun(demandOf(use)));
    String help =
        shape == Shape.ARRAY
            ? "add a subscript, or use another name; 'delete "
                + variable.name
                + "' empties an array"
            : "use another name for the array";
    error(use.node(), CODE, message, help);
  }

  private static String noun(Shape shape) {
    return shape == Shape.ARRAY ? "an array" : "a scalar";
  }

  /** Whether a variable is a scalar or an array, by its first use that needs either. */
  private Shape shapeOf(ScriptVariable variable) {
    SpecialVariable special = variable.global ? SpecialVariable.named(variable.name) : null;
    if (special != null) {
      return special.isArray() ? Shape.ARRAY : Shape.SCALAR;
    }
    Shape shape = known.putIfAbsent(variable, Shape.EITHER);
    if (shape == null) {
      shape =
          isInspected(variable, new HashSet<>())
              ? Shape.EITHER
              : firstDemand(variable).map(this::demandOf).orElse(Shape.EITHER);
      known.put(variable, shape);
    }
    return shape;
  }

  /** A parameter that is handed on to a function that takes either shape may have either too. */
  private boolean isInspected(ScriptVariable variable, Set<ScriptVariable> seen) {
    return variable.has(VariableUse.Action.INSPECT)
        || (!variable.global
            && seen.add(variable)
            && variable.uses.stream()
                .filter(use -> !(use.whole() instanceof Expression.Element))
                .flatMap(use -> subject.receiver(use).stream())
                .anyMatch(receiver -> isInspected(receiver, seen)));
  }

  /** Two functions may use a global in different ways, if no run calls both. */
  private boolean isApart(VariableUse use) {
    FunctionDefinition function = use.function();
    return function != null
        && !use.variable().isSpecial()
        && firstDemand(use.variable())
            .filter(first -> first.function() != null && !function.span().encloses(first.span()))
            .isPresent();
  }

  private Optional<VariableUse> firstDemand(ScriptVariable variable) {
    return variable.uses.stream().filter(use -> demandOf(use) != Shape.EITHER).findFirst();
  }

  private Shape demandOf(VariableUse use) {
    return use.shape() != Shape.EITHER
        ? use.shape()
        : subject.receiver(use).map(this::shapeOf).orElse(Shape.EITHER);
  }
}
