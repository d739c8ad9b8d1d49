package io.mrawk.eval;

/** How hard a program tries to run fast. Results are the same with each; tests check that. */
public enum Optimization {
  /** Plain nodes only, with no special form for constant formats or for {@code print}. */
  OFF,
  /** Specialises code that proves hot. */
  ADAPTIVE,
  /** Specialises everything before it first runs. */
  EAGER
}
