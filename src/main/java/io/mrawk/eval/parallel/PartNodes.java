package io.mrawk.eval.parallel;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.Key;
import io.mrawk.eval.node.Place;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Span;

/** The nodes that end a part if it meets what the proof has passed over. */
public final class PartNodes {
  private PartNodes() {}

  /** An element of a table that other threads read too. */
  public static Expr lookup(Place container, Key key, boolean mayMiss, Span span) {
    return new Lookup(container, key, mayMiss, span);
  }

  /** A condition that the proof takes to have this answer. */
  public static Expr assumed(Expr condition, boolean answer) {
    return new Assumed(condition, answer);
  }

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
