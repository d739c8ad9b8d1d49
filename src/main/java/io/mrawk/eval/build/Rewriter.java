package io.mrawk.eval.build;

import io.mrawk.eval.Stmt;
import io.mrawk.eval.node.Expr;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has nodes of its own stand in for some of a script's statements and expressions. */
public interface Rewriter {
  /** The node for a statement or a rule, or null for the usual one. */
  @Nullable Stmt statement(Object statementOrRule, Span span, ExpressionBuilder expressions);

  /** Whether the node for a statement or rule leaves running it, and so counting it, to others. */
  default boolean defers(Object statementOrRule) {
    return false;
  }

  /** The node for all the subscripts between one pair of brackets, or null for the usual one. */
  default @Nullable Expr subscripts(List<Expression> subscripts) {
    return null;
  }

  /** The node for an expression, or null for the usual one. */
  @Nullable Expr expression(Expression expression, ExpressionBuilder expressions);
}
