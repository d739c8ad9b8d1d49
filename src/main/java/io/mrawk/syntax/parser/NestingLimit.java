package io.mrawk.syntax.parser;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;

/** Bounds the depth of the tree, so that whatever walks it can recurse. */
final class NestingLimit extends TreeWalker {
  static final int DEEPEST = 1_000;

  /** {@code a + b + c} is flat to its author but leans left in the tree. */
  static final int LONGEST_CHAIN = 10_000;

  private int expressionDepth;
  private int statementDepth;
  private int chainLength;
  private boolean continuesChain;

  static ParseAbort tooDeep(Span span) {
    return ParseAbort.overLimit(
        span,
        "the script is over the nesting limit of " + DEEPEST + " levels",
        "move the inner part to a variable or function");
  }

  @Override
  public void walk(Statement statement) {
    if (statementDepth > DEEPEST) {
      throw tooDeep(statement.span());
    }
    for (Object part : statement.parts()) {
      // The braces around the body of an if or a loop are no level of their own.
      int levels =
          part instanceof Statement.Block && !(statement instanceof Statement.Block) ? 0 : 1;
      statementDepth += levels;
      walkPart(part);
      statementDepth -= levels;
    }
  }

  @Override
  public void walk(Expression expression) {
    int links = continuesChain ? 1 : 0;
    chainLength += links;
    expressionDepth += 1 - links;
    if (chainLength > LONGEST_CHAIN) {
      throw ParseAbort.overLimit(
          expression.span(),
          "the expression is over the limit of " + LONGEST_CHAIN + " terms",
          "split it into several statements");
    }
    if (expressionDepth > DEEPEST) {
      throw tooDeep(expression.span());
    }
    continuesChain = expression instanceof Expression.Arithmetic;
    for (Expression operand : expression.operands()) {
      walk(operand);
      continuesChain = false;
    }
    chainLength -= links;
    expressionDepth -= 1 - links;
  }
}
