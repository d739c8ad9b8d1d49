package io.mrawk.syntax;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rules and functions of all of a program's sources and includes, in order.
 *
 * @param loaded the extensions that any of them loads
 */
public record Script(
    List<Rule> rules, List<FunctionDefinition> functions, Set<BundledExtension> loaded) {
  /** A script that loads nothing. */
  public Script(List<Rule> rules, List<FunctionDefinition> functions) {
    this(rules, functions, Set.of());
  }

  /** The functions of the loaded extensions, by name. */
  public Map<String, ExtensionFunction> loadedFunctions() {
    Map<String, ExtensionFunction> found = new LinkedHashMap<>();
    if (!loaded.isEmpty()) {
      for (ExtensionFunction function : ExtensionFunction.values()) {
        if (loaded.contains(function.extension())) {
          found.put(function.word(), function);
        }
      }
    }
    return found;
  }

  /** Whether a loaded extension has a function or variable of this name. */
  public boolean loads(String name) {
    for (BundledExtension extension : loaded) {
      if (extension.variables().contains(name)) {
        return true;
      }
    }
    return loadedFunctions().containsKey(name);
  }
}
