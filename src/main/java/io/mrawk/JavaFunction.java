package io.mrawk;

import io.mrawk.eval.HostFunction;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import java.util.List;

/** A host's function, as the evaluator calls it. */
record JavaFunction(String name, AwkFunction function) implements HostFunction {
  @Override
  public Value call(List<Value> arguments) {
    Value result;
    try {
      result = JavaValues.toAwk(function.call(arguments.stream().map(AwkValue::copyOf).toList()));
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new Fault("the function '" + name + "' failed: " + e, e);
    }
    if (result.content() instanceof AwkArray) {
      throw new Fault("the function '" + name + "' returned an array, which awk does not allow");
    }
    return result;
  }
}
