package io.mrawk.eval;

import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import java.util.Map;

/**
 * A script as a tree of nodes, which any number of runs may share.
 *
 * @param rules the rules of each kind that the script has; for the main rules, their loop
 */
public record Program(
    ScriptFacts facts,
    Language language,
    NodeCounts counts,
    Map<String, Function> functions,
    Map<Rule.Kind, Stmt> rules,
    Optimizer optimizer) {
  /** The place of what happens outside the script's text, such as an assignment by the host. */
  public static final Span NOWHERE = new Span(new SourceFile("", new byte[0]), 0, 0);

  public Resolution names() {
    return facts.names();
  }
}
