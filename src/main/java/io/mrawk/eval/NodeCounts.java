package io.mrawk.eval;

/** How many nodes of some kinds the builders have made. It is final once a program is built. */
public final class NodeCounts {
  public int regexes;
  public int ranges;
  public int columnNames;
  public int waitingSites;

  /** Expressions that may print, flush, close, or change how printing is done. */
  public int effects;
}
