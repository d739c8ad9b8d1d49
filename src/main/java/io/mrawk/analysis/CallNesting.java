package io.mrawk.analysis;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.HashMap;
import java.util.Map;

/** Follows a script's calls to see whether it stays shallow. It goes no deeper than that itself. */
final class CallNesting extends TreeWalker {
  /** Levels of the syntax tree, each a few Java frames: a small part of the least usual stack. */
  private static final int SHALLOW = 150;

  private final Script script;
  private final boolean loopsMaySort;
  private final Map<String, FunctionDefinition> functions;

  /** The deepest level from which each function has been followed. */
  private final Map<String, Integer> followedFrom = new HashMap<>();

  private int depth;
  private boolean deep;

  CallNesting(ScriptFacts facts) {
    script = facts.parsed().script();
    functions = facts.functions();
    // PROCINFO may name a function that a loop over an array calls to order it.
    loopsMaySort = facts.sees(SpecialVariable.PROCINFO);
  }

  boolean isDeep() {
    walk(script);
    return deep;
  }

  @Override
  public void walk(Statement statement) {
    if (enter()) {
      if (loopsMaySort && statement instanceof Statement.ForIn) {
        followAll();
      }
      super.walk(statement);
    }
    depth--;
  }

  @Override
  public void walk(Expression expression) {
    if (enter()) {
      if (expression instanceof Expression.IndirectCall || takesComparison(expression)) {
        followAll();
      } else if (expression instanceof Expression.Call call) {
        follow(call.function().text());
      }
      super.walk(expression);
    }
    depth--;
  }

  private boolean takesComparison(Expression expression) {
    Builtin function = script.builtinCalledBy(expression);
    return function != null && function.isGiven(Argument.ORDER, expression.operands().size());
  }

  private boolean enter() {
    deep |= ++depth > SHALLOW;
    return !deep;
  }

  private void followAll() {
    functions.keySet().forEach(this::follow);
  }

  /** A cycle of calls is followed round until it is deep. */
  private void follow(String name) {
    FunctionDefinition function = functions.get(name);
    if (function != null && followedFrom.getOrDefault(name, 0) < depth) {
      followedFrom.put(name, depth);
      walk(function);
    }
  }
}
