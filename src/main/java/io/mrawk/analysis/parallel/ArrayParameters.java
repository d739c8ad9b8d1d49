package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import io.mrawk.syntax.TreeWalker;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the parameters that functions use as arrays, themselves or through further calls. */
final class ArrayParameters extends TreeWalker {
  private final ScriptFacts facts;

  /** Each as its function's name, a space and its own. */
  private final Set<String> found = new HashSet<>();

  private String current = "";

  ArrayParameters(ScriptFacts facts) {
    this.facts = facts;
  }

  ArrayParameters settled() {
    for (int known = -1; known < found.size(); ) {
      known = found.size();
      for (FunctionDefinition function : facts.functions().values()) {
        current = function.name().text();
        walk(function);
      }
    }
    return this;
  }

  boolean isArray(FunctionDefinition function, int position) {
    return position < function.parameters().size()
        && found.contains(
            function.name().text() + " " + function.parameters().get(position).text());
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.ForIn loop) {
      note(loop.array());
    } else if (statement instanceof Statement.Delete delete) {
      note(delete.target());
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Element element) {
      note(element.array());
    } else if (expression instanceof Expression.Membership test) {
      note(test.array());
    }
    List<Expression> operands = expression.operands();
    for (int i = 0; i < operands.size(); i++) {
      if (takesArray(expression, i)) {
        note(operands.get(i));
      }
    }
    super.walk(expression);
  }

  private boolean takesArray(Expression expression, int position) {
    FunctionDefinition callee =
        expression instanceof Expression.Call call
            ? facts.functions().get(call.function().text())
            : null;
    Builtin builtin = facts.parsed().script().builtinCalledBy(expression);
    return callee != null
        ? isArray(callee, position)
        : builtin != null && builtin.needsArray(position);
  }

  private void note(Expression array) {
    if (Tree.bare(array) instanceof Expression.Variable variable) {
      found.add(current + " " + variable.name());
    }
  }
}
