package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds the arrays whose keys a script could notice after BEGIN. Reading {@code table[key]} adds
 * the key, and for any other array that does not matter.
 */
final class KeyWatchers extends TreeWalker {
  private final Set<String> watched = new HashSet<>();
  private final Map<String, Integer> depths = new HashMap<>();

  private KeyWatchers() {}

  /** The names of all that is used other than through elements of one depth. */
  static Set<String> in(Script script) {
    KeyWatchers watchers = new KeyWatchers();
    watchers.walk(script);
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
    super.walk(statement);
  }

  private void watch(Expression array) {
    watched.add(((Expression.Variable) Expressions.root(array)).name());
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Membership test) {
      watch(test.array());
    }
    if (!(Expressions.root(expression) instanceof Expression.Variable variable)) {
      super.walk(expression);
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
}
