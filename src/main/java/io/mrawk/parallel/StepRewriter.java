package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.build.Rewriter;
import io.mrawk.eval.node.Expr;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewrites the steps to use their inputs, and to add no key to a table that other threads read. */
final class StepRewriter implements Rewriter {
  private final PartNodes parts;
  private final IdentityHashMap<Object, Expr> inputs = new IdentityHashMap<>();

  StepRewriter(PartNodes parts, SplitPlan plan) {
    this.parts = parts;
    for (Step step : plan.steps()) {
      for (Map.Entry<Object, Integer> input : step.positions.entrySet()) {
        inputs.put(input.getKey(), StepInputs.at(input.getValue(), step, plan));
      }
    }
  }

  @Override
  public @Nullable Stmt statement(
      Object statementOrRule, Span span, ExpressionBuilder expressions) {
    return null;
  }

  @Override
  public @Nullable Expr subscripts(List<Expression> subscripts) {
    return inputs.get(subscripts);
  }

  @Override
  public @Nullable Expr expression(Expression expression, ExpressionBuilder expressions) {
    Expr input = inputs.get(expression);
    // A table that a step passes to a function is ordered, so a parameter is never one.
    return input == null
            && expression instanceof Expression.Element element
            && !PartNodes.isLocal(element, expressions)
        ? parts.expression(expression, expressions)
        : input;
  }
}
