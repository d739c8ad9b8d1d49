package io.mrawk.eval;

/** How many nodes of some kinds the builders have made. It is settled once a program is built. */
final class NodeCounts {
  int regexes;
  int ranges;
  int waitingSites;

  /** Expressions that may print, flush, close, or change how printing is done. */
  int effects;
}
