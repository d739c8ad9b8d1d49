package io.mrawk.check.analysis;

import io.mrawk.check.input.JobCommandLine;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Script;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What lies outside a script.
 *
 * @param job null unless the script was found on a job's command line
 * @param tasks the job's tasks that are awk, and whose scripts could be read and parsed
 * @param otherFiles gives what each other file of the project provides, reading them if it must
 */
public record Surroundings(
    @Nullable JobCommandLine job,
    Map<Phase, CheckedScript> tasks,
    Supplier<List<Provided>> otherFiles) {
  /** The functions that a file defines or loads, and the global variables that it may set. */
  public record Provided(Set<String> functions, Set<String> variables) {
    public Provided(Script script) {
      this(new TreeSet<>(script.loadedFunctions().keySet()), new HashSet<>());
      script.functions().forEach(function -> functions.add(function.name().text()));
      script.loaded().forEach(extension -> variables.addAll(extension.variables()));
      for (ScriptVariable variable : new ScriptVariables(script).all) {
        if (variable.global && variable.uses.stream().anyMatch(VariableUse::mayFill)) {
          variables.add(variable.name);
        }
      }
    }
  }
}
