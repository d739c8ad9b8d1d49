package io.mrawk.analysis.parallel;

/** The ways in which a script's work can be shared out. */
public enum Way {
  THREADS,
  /** A job whose one reducer holds all the carried state. */
  ONE_REDUCER,
  /** A job whose reducers each hold one key's state at a time. */
  BY_KEY
}
