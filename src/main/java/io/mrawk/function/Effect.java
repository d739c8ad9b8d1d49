package io.mrawk.function;

/** What a built-in function may do, besides what it does to its {@link Argument}s. */
public enum Effect {
  /** Nothing: it only looks at its arguments and at settings such as FS. */
  PURE,
  /** Looks at the current record, whatever its arguments. */
  READS_RECORD,
  /** Takes $0 in the place of a last argument that is left out. */
  DEFAULTS_TO_RECORD,
  /** Sets RSTART and RLENGTH. */
  SETS_MATCH,
  /** Prints, flushes or closes an output. A warning counts as printing. */
  PRINTS,
  RUNS_COMMANDS,
  READS_FILES,
  WRITES_FILES,
  /** Reads the clock, unless it is given a {@link Argument#TIME}. */
  READS_CLOCK,
  /** Reads the clock so finely that its results show in which order the records were processed. */
  MEASURES_TIME,
  /** Changes what later calls see, such as the random seed, the directory or ERRNO. */
  CHANGES_STATE,
  /** Calls the script's function that an {@link Argument#ORDER} names. */
  CALLS_SCRIPT
}
