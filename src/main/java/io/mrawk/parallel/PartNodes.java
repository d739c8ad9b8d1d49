package io.mrawk.parallel;

import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Sum;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.build.Rewriter;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Places;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.statement.Statements;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the main rules for a part of the input. Sums and steps are noted for the run that holds
 * the carried state, and the nodes here end the part if it meets what the plan has passed over.
 */
final class PartNodes implements Rewriter {
  private final SplitPlan plan;
  private final Resolution names;

  /** The number of the step that starts with a statement or rule, or -1 for its later ones. */
  private final IdentityHashMap<Object, Integer> steps = new IdentityHashMap<>();

  PartNodes(SplitPlan plan, Resolution names) {
    this.plan = plan;
    this.names = names;
    for (int number = 0; number < plan.steps().size(); number++) {
      List<?> parts = plan.steps().get(number).parts;
      for (int i = 0; i < parts.size(); i++) {
        steps.put(parts.get(i), i == 0 ? number : -1);
      }
    }
  }

  @Override
  public @Nullable Stmt statement(
      Object statementOrRule, Span span, ExpressionBuilder expressions) {
    Integer step = steps.get(statementOrRule);
    if (step != null) {
      return step < 0
          ? Statements.sequence(List.of())
          : StepNodes.sender(step, plan.steps().get(step), plan, expressions);
    }
    if (statementOrRule instanceof Statement.Exit
        || (statementOrRule instanceof Statement.Jump jump
            && jump.kind() == Statement.JumpKind.NEXTFILE)) {
      return new Statements.Evaluate(
          new Places.Refused("only one thread can end the input", span), false, span);
    }
    Sum sum = Sum.of(statementOrRule);
    int slot = sum == null || expressions.isLocal(sum.name()) ? -1 : names.globalSlot(sum.name());
    return sum != null && slot >= 0 && plan.isSum(slot)
        ? SumNodes.of(sum, slot, span, expressions)
        : null;
  }

  @Override
  public boolean defers(Object statementOrRule) {
    return steps.containsKey(statementOrRule);
  }

  @Override
  public @Nullable Expr expression(Expression expression, ExpressionBuilder expressions) {
    if (expression instanceof Expression.Element element && plan.isLookup(element)) {
      return new Lookup(
          expressions.place(element.array()),
          expressions.key(element.subscripts()),
          !isLocal(element, expressions)
              && plan.ignoresKeysOf(((Expression.Variable) element.root()).name()),
          element.span());
    }
    Boolean answer = expression instanceof Expression.Comparison test ? plan.assumed(test) : null;
    return answer == null ? null : new Assumed(expressions.buildAsWritten(expression), answer);
  }

  static boolean isLocal(Expression.Element element, ExpressionBuilder expressions) {
    return expressions.isLocal(((Expression.Variable) element.root()).name());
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
