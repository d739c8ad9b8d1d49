package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.build.Rewriter;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the main rules for a part of the input. Updates of results are noted, and the nodes here
 * end the part if it meets what the proof has passed over.
 */
record PartNodes(SplitPlan plan) implements Rewriter {
  @Override
  public @Nullable Stmt statement(
      Object statementOrRule, Span span, ExpressionBuilder expressions) {
    Feed feed = plan.feed(statementOrRule);
    return feed == null ? null : new FeedBuilder(expressions, span).build(feed);
  }

  @Override
  public @Nullable Expr expression(Expression expression, ExpressionBuilder expressions) {
    if (expression instanceof Expression.Element element && plan.isLookup(element)) {
      return new Lookup(
          expressions.place(element.array()),
          expressions.key(element.subscripts()),
          ignoresKeys(element, expressions),
          element.span());
    }
    Boolean answer = expression instanceof Expression.Comparison test ? plan.assumed(test) : null;
    return answer == null ? null : new Assumed(expressions.buildAsWritten(expression), answer);
  }

  private boolean ignoresKeys(Expression array, ExpressionBuilder expressions) {
    return array instanceof Expression.Variable variable
        ? !expressions.isLocal(variable.name()) && plan.ignoresKeysOf(variable.name())
        : ignoresKeys(((Expression.Element) array).array(), expressions);
  }

  /** A condition that the proof takes to have this answer. */
  record Assumed(Expr condition, boolean answer) implements Condition {
    @Override
    public boolean test(RunState state) {
      if (condition.test(state) != answer) {
        throw new Fault(
            "this holds for the job's input, but may hold only for a file that is named after the script");
      }
      return answer;
    }
  }

  /** Reading a missing element would add it. {@code mayMiss} says that the script cannot tell. */
  record Lookup(Place container, Key key, boolean mayMiss, Span span) implements Place {
    @Override
    public Object argument(RunState state) {
      AwkArray table = container.array(state);
      int cell = key.cell(state, table, false);
      if (cell == AwkArray.ABSENT) {
        requireMayMiss();
        state.number = 0;
        return Tag.UNTYPED;
      }
      state.number = table.numberAt(cell);
      return table.valueAt(cell);
    }

    @Override
    public Object value(RunState state) {
      Object value = argument(state);
      if (value instanceof AwkArray) {
        throw Reference.notScalar(span);
      }
      return value == Tag.UNTYPED ? Tag.UNSET : value;
    }

    @Override
    public AwkArray array(RunState state) {
      Object value = argument(state);
      if (value instanceof AwkArray inner) {
        return inner;
      }
      if (value != Tag.UNTYPED) {
        throw Reference.notArray(span);
      }
      requireMayMiss();
      return new AwkArray(true);
    }

    @Override
    public void store(RunState state, Object value, double number) {
      throw new Fault("a part cannot change a table").at(span);
    }

    void requireMayMiss() {
      if (!mayMiss) {
        throw new Fault(
                "reading '"
                    + span.text()
                    + "' would add a key that the script goes on to notice; test for it with 'in' first")
            .at(span);
      }
    }
  }
}
