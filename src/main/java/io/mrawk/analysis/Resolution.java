package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A script's global variables and functions, numbered, and the errors that stop it running. */
public final class Resolution {
  private final List<String> globals;
  private final Map<String, Integer> globalSlots;
  private final Set<String> mentioned;
  private final List<FunctionDefinition> functions;
  private final Map<String, Builtin> loadedFunctions;
  private final List<Problem> problems;

  /** The slots are in the order of their numbers. */
  Resolution(
      Map<String, Integer> globalSlots,
      Set<String> mentioned,
      List<FunctionDefinition> functions,
      Map<String, Builtin> loadedFunctions,
      List<Problem> problems) {
    this.globals = List.copyOf(globalSlots.keySet());
    this.globalSlots = globalSlots;
    this.mentioned = mentioned;
    this.functions = List.copyOf(functions);
    this.loadedFunctions = loadedFunctions;
    this.problems = List.copyOf(problems);
  }

  /** The name in each slot, starting with every {@link SpecialVariable}. */
  public List<String> globals() {
    return globals;
  }

  /** Gives -1 for a name that is no global variable. */
  public int globalSlot(String name) {
    return globalSlots.getOrDefault(name, -1);
  }

  /** Whether the script names the variable. It can also reach any variable through SYMTAB. */
  public boolean mentions(SpecialVariable variable) {
    return mentioned.contains(variable.name());
  }

  public List<FunctionDefinition> functions() {
    return functions;
  }

  /** The functions of the extensions that the script loads, by name. */
  public Map<String, Builtin> loadedFunctions() {
    return loadedFunctions;
  }

  public List<Problem> problems() {
    return problems;
  }
}
