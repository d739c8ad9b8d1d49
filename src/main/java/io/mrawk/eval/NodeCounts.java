package io.mrawk.eval;

import java.util.HashMap;
import java.util.Map;

/** How many nodes of some kinds the builders have made. It is final once a program is built. */
public final class NodeCounts {
  public int regexes;
  public int ranges;
  public int columnNames;
  public int waitingSites;

  /** Numbers the subscripts so far by their text. */
  public final Map<String, Integer> subscripts = new HashMap<>();

  /** Expressions that may print, flush, close, or change how printing is done. */
  public int effects;
}
