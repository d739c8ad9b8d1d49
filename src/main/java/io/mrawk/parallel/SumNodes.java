package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Sum;
import io.mrawk.eval.Flow;
import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.statement.Statements;
import io.mrawk.runtime.Fault;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that note in a part's {@link SumLog} what they would have added. */
final class SumNodes {
  private SumNodes() {}

  static Stmt of(Sum sum, int slot, Span span, ExpressionBuilder expressions) {
    List<Stmt> terms = new ArrayList<>();
    for (Sum.Term term : sum.terms()) {
      terms.add(
          new Add(
              path(sum.target(), slot, expressions),
              slot,
              expressions.build(term.amount()),
              term.negative(),
              span));
    }
    return Statements.sequence(terms);
  }

  private static @Nullable Path path(Expression target, int slot, ExpressionBuilder expressions) {
    return target instanceof Expression.Element element
        ? new Subscript(
            path(element.array(), slot, expressions), slot, expressions.key(element.subscripts()))
        : null;
  }

  /** The keys that lead to an element. */
  interface Path extends Node {
    /** Adds them to the log, and leaves the last one's entry open. */
    void note(RunState state);
  }

  record Subscript(@Nullable Path outer, int slot, Key key) implements Path {
    @Override
    public void note(RunState state) {
      if (outer != null) {
        outer.note(state);
        ((PartState) state).sums.enter(slot);
      }
      key.addTo(state, ((PartState) state).sums.keys);
    }
  }

  /** A term of a sum. A scalar has no path. */
  record Add(@Nullable Path path, int slot, Expr amount, boolean negative, Span span)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        double number = amount.number(state);
        if (path == null) {
          ((PartState) state).sums.keys.addIndex(slot);
        } else {
          path.note(state);
        }
        // Taking a NaN away leaves its sign as it is.
        ((PartState) state).sums.add(slot, negative && !Double.isNaN(number) ? -number : number);
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }
}
