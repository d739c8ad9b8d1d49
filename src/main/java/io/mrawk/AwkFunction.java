package io.mrawk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java function that a script can call. It runs on the script's thread. */
@FunctionalInterface
public interface AwkFunction {
  /**
   * Works out the result, which must be a scalar; see {@link AwkValue}. Arrays arrive as copies.
   *
   * @throws Exception to fail the run, whose {@link RunException} then has it as its cause
   */
  @Nullable Object call(List<AwkValue> arguments) throws Exception;
}
