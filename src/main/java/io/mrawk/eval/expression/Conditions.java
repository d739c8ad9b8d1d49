package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.text.Str;

/** Logic, matching and membership. */
public final class Conditions {
  private Conditions() {}

  /** {@code !operand}. */
  public record Not(Expr operand) implements Condition {
    @Override
    public boolean test(RunState state) {
      return !operand.test(state);
    }
  }

  /** {@code left && right}. */
  public record And(Expr left, Expr right) implements Condition {
    @Override
    public boolean test(RunState state) {
      return left.test(state) && right.test(state);
    }
  }

  /** {@code left || right}. */
  public record Or(Expr left, Expr right) implements Condition {
    @Override
    public boolean test(RunState state) {
      return left.test(state) || right.test(state);
    }
  }

  /** {@code ~} or {@code !~}. */
  public record Match(boolean negated, Expr subject, Pattern pattern) implements Condition {
    @Override
    public boolean test(RunState state) {
      Str text = subject.text(state);
      return pattern.matcher(state).test(text.bytes, text.start, text.end) != negated;
    }
  }

  /** A regex literal on its own, which is matched against the record. */
  public record BareRegex(Pattern pattern) implements Condition {
    @Override
    public boolean test(RunState state) {
      Str text = state.record.text();
      return pattern.matcher(state).test(text.bytes, text.start, text.end);
    }
  }

  /** {@code key in container}. */
  public record Membership(Key key, Place container) implements Condition {
    @Override
    public boolean test(RunState state) {
      return key.cell(state, container.array(state), false) != AwkArray.ABSENT;
    }
  }

  /** The pattern {@code first, last}. One record may both open and close it. */
  public record Range(int number, Expr first, Expr last) implements Condition {
    @Override
    public boolean test(RunState state) {
      if (!state.nodes.openRanges[number] && !first.test(state)) {
        return false;
      }
      state.nodes.openRanges[number] = !last.test(state);
      return true;
    }
  }

  /** {@code condition ? ifTrue : ifFalse}. */
  public record Choice(Expr condition, Expr ifTrue, Expr ifFalse) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      return condition.test(state) ? ifTrue.value(state) : ifFalse.value(state);
    }

    @Override
    public double number(RunState state) {
      return condition.test(state) ? ifTrue.number(state) : ifFalse.number(state);
    }
  }
}
