package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the arrays whose keys a script could notice after BEGIN. Reading {@code table[key]} adds
 * the key, and for any other array that does not matter.
 */
final class KeyWatchers {
  /** The names of all that is used other than through elements of one depth, or by emptying it. */
  final Set<String> watched = new HashSet<>();

  private final Map<String, Integer> depths = new HashMap<>();
  private final ScriptFacts facts;

  KeyWatchers(ScriptFacts facts) {
    this.facts = facts;
    for (SyntaxNode part : facts.parsed().script().parts()) {
      if (!(part instanceof Rule rule && rule.kind() == Rule.Kind.BEGIN)) {
        walk(part);
      }
    }
  }

  private void walk(SyntaxNode node) {
    List<? extends SyntaxNode> parts = node.parts();
    if (node instanceof Expression place && place.root() instanceof Expression.Variable variable) {
      Integer other = depths.put(variable.name(), place.depth());
      if (place.depth() == 0 || (other != null && other != place.depth())) {
        watched.add(variable.name());
      }
      parts = place.allSubscripts();
    } else if (node.array() != null) {
      watched.add(((Expression.Variable) node.array().root()).name());
    }
    FunctionDefinition callee = facts.functionCalledBy(node);
    Builtin builtin = facts.builtinCalledBy(node);
    for (int i = 0; i < parts.size(); i++) {
      if (callee != null && i < callee.parameters().size()) {
        // A parameter that is given an argument may be another name for any array.
        watched.add(callee.parameters().get(i).text());
      }
      boolean empties =
          node instanceof Statement.Delete
              || (builtin != null && builtin.argument(i) == Argument.REFILLED);
      if (!(empties && parts.get(i) instanceof Expression.Variable)) {
        walk(parts.get(i));
      }
    }
  }
}
