package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the arrays whose keys a script could notice after BEGIN. Reading {@code table[key]} adds
 * the key, and for any other array that does not matter.
 */
final class KeyWatchers extends TreeWalker {
  private final Set<String> watched = new HashSet<>();
  private final Map<String, Integer> depths = new HashMap<>();

  private final ScriptFacts facts;

  private KeyWatchers(ScriptFacts facts) {
    this.facts = facts;
  }

  /** The names of all that is used other than through elements of one depth, or by emptying it. */
  static Set<String> in(ScriptFacts facts) {
    KeyWatchers watchers = new KeyWatchers(facts);
    watchers.walk(facts.parsed().script());
    return watchers.watched;
  }

  @Override
  public void walk(Rule rule) {
    if (rule.kind() != Rule.Kind.BEGIN) {
      super.walk(rule);
    }
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.ForIn loop) {
      watch(loop.array());
    }
    if (!(statement instanceof Statement.Delete delete
        && delete.target() instanceof Expression.Variable)) {
      super.walk(statement);
    }
  }

  private void watch(Expression array) {
    watched.add(((Expression.Variable) Expressions.root(array)).name());
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Membership test) {
      watch(test.array());
    } else if (expression instanceof Expression.Call call) {
      watchParameters(call);
    }
    if (!(Expressions.root(expression) instanceof Expression.Variable variable)) {
      List<Expression> operands = expression.operands();
      for (int i = 0; i < operands.size(); i++) {
        if (!(operands.get(i) instanceof Expression.Variable && onlyRefills(expression, i))) {
          walk(operands.get(i));
        }
      }
      return;
    }
    int depth = Expressions.depth(expression);
    Integer other = depths.put(variable.name(), depth);
    if (depth == 0 || (other != null && other != depth)) {
      watched.add(variable.name());
    }
    for (Expression subscript : Expressions.subscripts(expression)) {
      walk(subscript);
    }
  }

  /** A parameter that is given an argument may be another name for any array. */
  private void watchParameters(Expression.Call call) {
    FunctionDefinition function = facts.functions().get(call.function().text());
    List<Name> parameters = function == null ? List.of() : function.parameters();
    for (int i = 0; i < Math.min(parameters.size(), call.arguments().size()); i++) {
      watched.add(parameters.get(i).text());
    }
  }

  /** Whether a call replaces all that this argument holds, without looking at it. */
  private boolean onlyRefills(Expression expression, int position) {
    Builtin function = facts.parsed().script().builtinCalledBy(expression);
    return function != null && function.argument(position) == Argument.REFILLED;
  }
}
