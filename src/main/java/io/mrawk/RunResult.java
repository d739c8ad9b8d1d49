package io.mrawk;

import io.mrawk.eval.Interpreter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A run that reached its end. It keeps the script's variables for as long as it is kept itself. */
public final class RunResult {
  private final Interpreter interpreter;

  RunResult(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  /** What the script gave to {@code exit}, from 0 to 255. */
  public int exitStatus() {
    return interpreter.exitStatus();
  }

  /** A global's last value, such as NR's. It is unset if the script never names it. */
  public synchronized AwkValue variable(String name) {
    return AwkValue.copyOf(interpreter.variable(name));
  }

  /** The last values of the globals that the script names, other than awk's own. */
  public Map<String, AwkValue> variables() {
    Map<String, AwkValue> variables = new LinkedHashMap<>();
    for (String name : interpreter.variableNames()) {
      variables.put(name, variable(name));
    }
    return Collections.unmodifiableMap(variables);
  }
}
