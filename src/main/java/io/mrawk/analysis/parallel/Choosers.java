package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees through functions such as {@code function max(a, b) { return a > b ? a : b }}. */
final class Choosers {
  private Choosers() {}

  /** The choice between its arguments that a call comes down to, or else the call itself. */
  static Expression inline(Expression.Call call, @Nullable FunctionDefinition function) {
    if (function == null || function.parameters().size() != 2 || call.arguments().size() != 2) {
      return call;
    }
    if (!(result(function.body().statements()) instanceof Expression.Conditional choice
        && Tree.bare(choice.condition()) instanceof Expression.Comparison test)) {
      return call;
    }
    List<Expression> parts = new ArrayList<>();
    for (Expression part : List.of(test.left(), test.right(), choice.ifTrue(), choice.ifFalse())) {
      for (int i = 0; i < 2; i++) {
        if (Expressions.isVariable(part, function.parameters().get(i).text())) {
          parts.add(call.arguments().get(i));
        }
      }
    }
    return parts.size() < 4
        ? call
        : new Expression.Conditional(
            call.span(),
            new Expression.Comparison(call.span(), test.relation(), parts.get(0), parts.get(1)),
            parts.get(2),
            parts.get(3));
  }

  /** What statements return, as one expression, if all that they do is choose and return. */
  private static @Nullable Expression result(List<Statement> body) {
    Statement first = body.isEmpty() ? null : body.get(0);
    if (first instanceof Statement.Return done) {
      return done.value() == null ? null : Tree.bare(done.value());
    }
    if (!(first instanceof Statement.If choice) || choice.branches().size() > 1) {
      return null;
    }
    Expression ifTrue = result(Expressions.statements(choice.branches().get(0).body()));
    Expression ifFalse =
        result(
            choice.otherwise() == null
                ? body.subList(1, body.size())
                : Expressions.statements(choice.otherwise()));
    return ifTrue == null || ifFalse == null
        ? null
        : new Expression.Conditional(
            choice.span(), choice.branches().get(0).condition(), ifTrue, ifFalse);
  }
}
