package io.mrawk.syntax.parser;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;

/** Bounds the depth of the tree, so that whatever walks it can recurse. */
final class NestingLimit {
  static final int DEEPEST = 1_000;

  /** {@code a + b + c} is flat to its author but leans left in the tree. */
  static final int LONGEST_CHAIN = 10_000;

  private NestingLimit() {}

  static ParseAbort tooDeep(Span span) {
    return new ParseAbort(
        span,
        ErrorCodes.LIMIT,
        "the script is over the nesting limit of " + DEEPEST + " levels",
        "move the inner part to a variable or function");
  }

  /** Checks a rule, function or statement that lies within so many statements. */
  static void check(SyntaxNode node, int depth) {
    if (depth > DEEPEST) {
      throw tooDeep(node.span());
    }
    for (SyntaxNode part : node.parts()) {
      // The braces around the body of an if or a loop are no level of their own.
      boolean isBody = part instanceof Statement.Block && !(node instanceof Statement.Block);
      if (part instanceof Expression expression) {
        check(expression, 1, 0);
      } else {
        check(part, isBody ? depth : depth + 1);
      }
    }
  }

  private static void check(Expression expression, int depth, int chainLength) {
    if (chainLength > LONGEST_CHAIN) {
      throw new ParseAbort(
          expression.span(),
          ErrorCodes.LIMIT,
          "the expression is over the limit of " + LONGEST_CHAIN + " terms",
          "split it into several statements");
    }
    if (depth > DEEPEST) {
      throw tooDeep(expression.span());
    }
    int links = expression instanceof Expression.Arithmetic ? 1 : 0;
    for (Expression operand : expression.operands()) {
      check(operand, depth + 1 - links, chainLength + links);
      links = 0;
    }
  }
}
