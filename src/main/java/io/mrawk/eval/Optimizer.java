package io.mrawk.eval;

import org.jspecify.annotations.Nullable;

/** Makes faster copies of the code that proves hot. */
public interface Optimizer {
  /** How often code runs before it first asks for a copy. */
  int firstPeriod();

  /** A copy of the code, or null if none is due yet. */
  @Nullable Stmt optimize(TieredCode code);

  /** Says that a run has this much input before it, which makes more code worth copying. */
  void expect(long inputBytes);
}
