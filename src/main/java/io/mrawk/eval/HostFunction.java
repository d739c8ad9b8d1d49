package io.mrawk.eval;

import io.mrawk.runtime.value.Value;
import java.util.List;

/** A function that the embedding program supplies. Arrays arrive by reference. */
public interface HostFunction {
  /** Returns a scalar. */
  Value call(List<Value> arguments);
}
