package io.mrawk;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Globals;
import io.mrawk.eval.RunState;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A run that reached its end. It keeps the script's variables for as long as it is kept itself. */
public final class RunResult {
  private final RunState state;

  RunResult(RunState state) {
    this.state = state;
  }

  /** What the script gave to {@code exit}, from 0 to 255. */
  public int exitStatus() {
    return state.exitStatus;
  }

  /** A global's last value, such as NR's. It is unset if the script never names it. */
  public synchronized AwkValue variable(String name) {
    return AwkValue.copyOf(Globals.read(state, name));
  }

  /** The last values of the globals that the script names, other than awk's own. */
  public Map<String, AwkValue> variables() {
    Map<String, AwkValue> variables = new LinkedHashMap<>();
    List<String> globals = state.program.names().globals();
    for (String name : globals.subList(SpecialVariable.COUNT, globals.size())) {
      variables.put(name, variable(name));
    }
    return Collections.unmodifiableMap(variables);
  }
}
