package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.text.Str;

/** Logic, matching and membership. */
final class Conditions {
  private Conditions() {}

  record Not(Expr operand) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return !operand.test(frame);
    }
  }

  record And(Expr left, Expr right) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return left.test(frame) && right.test(frame);
    }
  }

  record Or(Expr left, Expr right) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return left.test(frame) || right.test(frame);
    }
  }

  record Match(boolean negated, Expr subject, Pattern pattern) implements Condition {
    @Override
    public boolean test(Frame frame) {
      Str text = subject.text(frame);
      return pattern.matcher(frame).test(text.bytes, text.start, text.end) != negated;
    }
  }

  /** A regex literal on its own, which is matched against the record. */
  record BareRegex(Pattern pattern) implements Condition {
    @Override
    public boolean test(Frame frame) {
      Str text = frame.record.text();
      return pattern.matcher(frame).test(text.bytes, text.start, text.end);
    }
  }

  record Membership(Key key, Place container) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return key.cell(frame, container.array(frame), false) != AwkArray.ABSENT;
    }
  }

  /** The pattern {@code first, last}. One record may both open and close it. */
  record Range(int number, Expr first, Expr last) implements Condition {
    @Override
    public boolean test(Frame frame) {
      if (!frame.openRanges[number] && !first.test(frame)) {
        return false;
      }
      frame.openRanges[number] = !last.test(frame);
      return true;
    }
  }

  /** {@code condition ? ifTrue : ifFalse}. */
  record Choice(Expr condition, Expr ifTrue, Expr ifFalse) implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      return condition.test(frame) ? ifTrue.value(frame) : ifFalse.value(frame);
    }

    @Override
    public double number(Frame frame) {
      return condition.test(frame) ? ifTrue.number(frame) : ifFalse.number(frame);
    }
  }
}
