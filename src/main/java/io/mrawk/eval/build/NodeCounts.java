package io.mrawk.eval.build;

/** How many nodes of some kinds the builders have made. It is settled once a program is built. */
public final class NodeCounts {
  public int regexes;
  public int ranges;
  public int waitingSites;

  /** Expressions that may print, flush, close, or change how printing is done. */
  int effects;
}
