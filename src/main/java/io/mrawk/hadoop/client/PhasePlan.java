package io.mrawk.hadoop.client;

import io.mrawk.job.Phase;

/**
 * What runs in one phase, where, and why.
 *
 * @param what the command as it was written, or a class's name
 * @param readsEnvironment false only if it cannot learn which task it is in
 */
public record PhasePlan(Phase phase, Kind kind, String what, String why, boolean readsEnvironment) {
  private static final int LONGEST_SHOWN = 72;

  /** What runs the phase. */
  public enum Kind {
    /** Awk in the JVM that touches no file, so that several may share a directory. */
    CONTAINED_AWK,
    AWK,
    FORK,
    JAVA
  }

  public PhasePlan(Phase phase, Kind kind, String what, String why) {
    this(phase, kind, what, why, true);
  }

  public boolean isAwk() {
    return kind == Kind.AWK || kind == Kind.CONTAINED_AWK;
  }

  public String describe() {
    String line = what.strip().replaceAll("[\\s\\p{Cntrl}]+", " ");
    return "%s: %s: %s"
        .formatted(
            phase.role(),
            why,
            kind != Kind.JAVA && line.length() > LONGEST_SHOWN
                ? line.substring(0, LONGEST_SHOWN) + "..."
                : line);
  }
}
