package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Conditional;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Expression.Increment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows values back through variables, arrays and calls to the expressions that they came from.
 */
public final class ValueOrigins {
  /** The most steps that one search takes, which keeps a generated script's check linear. */
  public static final int MOST_STEPS = 300;

  private final ScriptVariables variables;
  private final CallGraph calls;
  private final Set<String> seenCalls = new HashSet<>();
  private final Set<ScriptVariable> seenValues = new HashSet<>();
  private final Set<ScriptVariable> seenKeys = new HashSet<>();
  private final List<Expression> found = new ArrayList<>();

  private int steps;

  private ValueOrigins(CheckedScript subject) {
    this.variables = subject.variables;
    this.calls = subject.calls;
  }

  /**
   * Where a value may have come from. A variable stands for itself where the search ends, as when
   * it is never set. A getline, or a call of sub or split, stands for what it leaves behind.
   */
  public static List<Expression> of(Expression value, CheckedScript subject) {
    ValueOrigins origins = new ValueOrigins(subject);
    origins.follow(value);
    return origins.found;
  }

  /** The numbers of the fields that a value may be a copy of, with 0 for the record. */
  public static Set<Integer> fields(Expression value, CheckedScript subject) {
    return of(value, subject).stream()
        .map(origin -> ExpressionForms.core(origin).fieldNumber())
        .filter(number -> number >= 0)
        .collect(Collectors.toSet());
  }

  private void follow(Expression value) {
    Expression bare = value.bare();
    if (bare instanceof Assignment assignment) {
      follow(assignment.value());
    } else if (bare instanceof Conditional choice) {
      follow(choice.ifTrue());
      follow(choice.ifFalse());
    } else if (bare instanceof Expression.Variable || bare instanceof Element) {
      values(ScriptVariables.root(bare));
    } else if (bare instanceof Call call
        && ++steps < MOST_STEPS
        && !calls.results(call).isEmpty()) {
      if (seenCalls.add(call.function().text())) {
        calls.results(call).forEach(this::follow);
      }
    } else {
      found.add(bare);
    }
  }

  private boolean enters(ScriptVariable variable, Expression mention, Set<ScriptVariable> seen) {
    if (!seen.add(variable)) {
      return false;
    }
    steps += variable.uses.size();
    if (steps > MOST_STEPS) {
      found.add(mention);
    }
    return steps <= MOST_STEPS;
  }

  private void values(Expression.Variable mention) {
    ScriptVariable variable = variables.of(mention);
    if (!enters(variable, mention, seenValues)) {
      return;
    }
    List<VariableUse> writes = variable.writes();
    List<Expression> arguments = calls.arguments(variable);
    steps += arguments.size();
    arguments.forEach(this::follow);
    boolean readFirst =
        !variable.global && variable.uses.get(0).action() == VariableUse.Action.READ;
    if (arguments.isEmpty() && (writes.isEmpty() || readFirst)) {
      found.add(mention);
    }
    for (VariableUse write : writes) {
      if (write.action() == VariableUse.Action.COUNT) {
        found.add(new Increment(write.span(), write.node(), 1, true));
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
    Expression.Variable mention = ScriptVariables.root(iterated);
    ScriptVariable array = variables.of(mention);
    if (!enters(array, mention, seenKeys)) {
      return;
    }
    if (!array.global || array.isSpecial() || array.has(VariableUse.Action.PASS)) {
      found.add(mention);
    }
    for (VariableUse use : array.uses) {
      for (Expression part = use.whole(); part instanceof Element element; part = element.array()) {
        if (depth(element) == depth(iterated) + 1) {
          element.subscripts().forEach(this::follow);
        }
      }
    }
  }

  private static int depth(Expression array) {
    return array instanceof Element element ? 1 + depth(element.array()) : 0;
  }
}
