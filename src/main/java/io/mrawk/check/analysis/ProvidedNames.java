package io.mrawk.check.analysis;

import io.mrawk.syntax.Script;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The functions that some scripts define or load, and the global variables that they may set. */
public record ProvidedNames(Set<String> functions, Set<String> variables) {
  public static final ProvidedNames NONE = new ProvidedNames(Set.of(), Set.of());

  public static ProvidedNames by(Script script) {
    Set<String> functions = new HashSet<>(script.loadedFunctions().keySet());
    script.functions().forEach(function -> functions.add(function.name().text()));
    Set<String> variables = new HashSet<>();
    script.loaded().forEach(extension -> variables.addAll(extension.variables()));
    for (ScriptVariable variable : ScriptVariables.of(script).all()) {
      if (variable.global
          && (!variable.writes().isEmpty()
              || variable.has(VariableUse.Action.TOUCH)
              || variable.has(VariableUse.Action.PASS))) {
        variables.add(variable.name);
      }
    }
    return new ProvidedNames(functions, variables);
  }

  public static ProvidedNames union(List<ProvidedNames> parts) {
    // Sorted, so that the choice between equally near names does not vary.
    Set<String> functions = new TreeSet<>();
    Set<String> variables = new HashSet<>();
    for (ProvidedNames part : parts) {
      functions.addAll(part.functions);
      variables.addAll(part.variables);
    }
    return new ProvidedNames(functions, variables);
  }
}
