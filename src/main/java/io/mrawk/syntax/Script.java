package io.mrawk.syntax;

import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules and functions of all of a program's sources and includes, in order.
 *
 * @param loaded the extensions that any of them loads
 */
public record Script(List<Rule> rules, List<FunctionDefinition> functions, Set<Origin> loaded) {
  /** A script that loads nothing. */
  public Script(List<Rule> rules, List<FunctionDefinition> functions) {
    this(rules, functions, Set.of());
  }

  /** The rules, and then the functions. */
  public List<SyntaxNode> parts() {
    return Tree.join(rules, functions);
  }

  public List<Rule> rules(Rule.Kind kind) {
    List<Rule> found = new ArrayList<>();
    for (Rule rule : rules) {
      if (rule.kind() == kind) {
        found.add(rule);
      }
    }
    return found;
  }

  /** The functions of the loaded extensions, by name. */
  public Map<String, Builtin> loadedFunctions() {
    Map<String, Builtin> found = new LinkedHashMap<>();
    for (Builtin function : Builtin.values()) {
      if (loaded.contains(function.origin)) {
        found.put(function.word(), function);
      }
    }
    return found;
  }

  /** Whether a built-in function exists here: any extension is loaded, and nothing hides it. */
  public boolean has(Builtin builtin) {
    String word = builtin.word();
    for (FunctionDefinition function : functions) {
      if (function.name().text().equals(word)) {
        return false;
      }
    }
    return !builtin.origin.isExtension() || loaded.contains(builtin.origin);
  }

  /** The built-in function of any origin that an expression calls by name, if it does. */
  public @Nullable Builtin builtinCalledBy(Expression expression) {
    if (expression instanceof Expression.Call call) {
      Builtin builtin = Builtin.named(call.function().text());
      return builtin != null && !builtin.isReserved() && has(builtin) ? builtin : null;
    }
    return expression instanceof Expression.BuiltinCall call ? call.function() : null;
  }

  /** Whether a loaded extension has a function or variable of this name. */
  public boolean loads(String name) {
    for (Origin extension : loaded) {
      if (extension.variables().contains(name)) {
        return true;
      }
    }
    return loadedFunctions().containsKey(name);
  }
}
