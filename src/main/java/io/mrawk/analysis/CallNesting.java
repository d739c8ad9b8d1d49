package io.mrawk.analysis;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows a script's calls to see whether it stays shallow. It goes no deeper than that itself. */
final class CallNesting {
  /** Levels of the syntax tree, each a few Java frames: a small part of the least usual stack. */
  private static final int SHALLOW = 150;

  private final ScriptFacts facts;

  /** The deepest level from which each function has been followed. */
  private final Map<String, Integer> followedFrom = new HashMap<>();

  CallNesting(ScriptFacts facts) {
    this.facts = facts;
  }

  /** Whether anything within a node that lies at this level is deep. */
  boolean isDeep(SyntaxNode node, int depth) {
    boolean isDeep = depth > SHALLOW;
    for (FunctionDefinition function : callees(node)) {
      // A cycle of calls is followed round until it is deep.
      if (!isDeep && followedFrom.getOrDefault(function.name().text(), 0) < depth) {
        followedFrom.put(function.name().text(), depth);
        isDeep = isDeep(function, depth);
      }
    }
    for (SyntaxNode part : node.parts()) {
      isDeep = isDeep || isDeep(part, depth + 1);
    }
    return isDeep;
  }

  /** PROCINFO may name a function that a loop over an array calls to order it. */
  private Collection<FunctionDefinition> callees(SyntaxNode node) {
    Builtin builtin = facts.builtinCalledBy(node);
    if (node instanceof Expression.IndirectCall
        || (builtin != null && builtin.isGiven(Argument.ORDER, node.parts().size()))
        || (node instanceof Statement.ForIn && facts.sees(SpecialVariable.PROCINFO))) {
      return facts.functions().values();
    }
    FunctionDefinition function = facts.functionCalledBy(node);
    return function == null ? List.of() : List.of(function);
  }
}
