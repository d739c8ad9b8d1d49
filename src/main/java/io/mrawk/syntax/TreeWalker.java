package io.mrawk.syntax;

import java.util.List;

/**
 * Visits every node in source order. Override a method, and call it on super to go deeper. Code
 * that need not know what a node lies in can loop over {@link SyntaxNode#nodes} instead.
 */
public abstract class TreeWalker {
  public void walk(Rule rule) {
    walkAll(rule.parts());
  }

  public void walk(FunctionDefinition function) {
    walk(function.body());
  }

  public void walk(Statement statement) {
    walkAll(statement.parts());
  }

  public void walk(Expression expression) {
    walkAll(expression.operands());
  }

  public final void walkAll(List<? extends SyntaxNode> nodes) {
    for (SyntaxNode node : nodes) {
      if (node instanceof Expression expression) {
        walk(expression);
      } else if (node instanceof Statement statement) {
        walk(statement);
      } else if (node instanceof Rule rule) {
        walk(rule);
      } else {
        walk((FunctionDefinition) node);
      }
    }
  }
}
