package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Conditional;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows values back through variables and arrays to the expressions that they came from. */
final class Origins {
  /** Where one trail is given up, which keeps a generated script's check linear. */
  static final int MOST_STEPS = 300;

  private final Variables variables;
  private final Set<Variable> seenValues = new HashSet<>();
  private final Set<Variable> seenKeys = new HashSet<>();
  private final List<Expression> found = new ArrayList<>();

  private int steps;

  private Origins(Variables variables) {
    this.variables = variables;
  }

  /**
   * Where a value may have come from. A variable stands for itself where the trail ends: when it is
   * a parameter, is read in, or is never set. A call of sub or split stands for what it leaves
   * behind.
   */
  static List<Expression> of(Expression value, Variables variables) {
    Origins origins = new Origins(variables);
    origins.follow(value);
    return origins.found;
  }

  private void follow(Expression value) {
    Expression bare = Tree.bare(value);
    if (bare instanceof Assignment assignment) {
      follow(assignment.value());
    } else if (bare instanceof Conditional choice) {
      follow(choice.ifTrue());
      follow(choice.ifFalse());
    } else if (bare instanceof Expression.Variable || bare instanceof Element) {
      values(Variables.root(bare));
    } else {
      found.add(bare);
    }
  }

  private boolean enters(Variable variable, Expression mention, Set<Variable> seen) {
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
    Variable variable = variables.of(mention);
    if (!enters(variable, mention, seenValues)) {
      return;
    }
    List<Use> writes = variable.writes();
    if (writes.isEmpty()
        || (!variable.global && variable.uses.get(0).action() == Use.Action.READ)) {
      found.add(mention);
    }
    for (Use write : writes) {
      if (write.action() == Use.Action.COUNT) {
        found.add(new Increment(write.span(), write.node(), 1, true));
      } else if (write.value() == null) {
        found.add(mention);
      } else if (write.action() == Use.Action.ITERATE) {
        keys(Variables.root(write.value()));
      } else {
        follow(write.value());
      }
    }
  }

  private void keys(Expression.Variable mention) {
    Variable array = variables.of(mention);
    if (!enters(array, mention, seenKeys)) {
      return;
    }
    if (!array.global || array.isSpecial() || array.has(Use.Action.PASS)) {
      found.add(mention);
    }
    for (Use use : array.uses) {
      if (use.whole() instanceof Element element) {
        element.subscripts().forEach(this::follow);
      }
    }
  }
}
