package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A script's global variables, numbered, and the errors that stop it running.
 *
 * @param globals the name in each slot, starting with every {@link SpecialVariable}
 * @param mentioned the global variables that the script names
 * @param loadedFunctions the functions of the extensions that the script loads, by name
 */
public record Resolution(
    List<String> globals,
    Map<String, Integer> globalSlots,
    Set<String> mentioned,
    Map<String, Builtin> loadedFunctions,
    List<Problem> problems) {
  /** Gives -1 for a name that is no global variable. */
  public int globalSlot(String name) {
    return globalSlots.getOrDefault(name, -1);
  }

  /** Whether the script names the variable. It can also reach any variable through SYMTAB. */
  public boolean mentions(SpecialVariable variable) {
    return mentioned.contains(variable.name());
  }
}
