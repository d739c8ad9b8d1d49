package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import java.util.List;

/**
 * A statement that adds to a result and learns nothing from it. A part of the input can therefore
 * note what it would add, and leave the adding to whoever holds the result.
 */
public sealed interface Feed {
  /** A variable or an element. */
  Expression target();

  /** How a script asks whether a result has yet to get its first value. */
  enum Unset {
    NEVER,
    /** {@code !(key in array)}. */
    ABSENT,
    /** {@code target == ""}. */
    EMPTY,
    /** {@code !target}. */
    FALSE
  }

  /** An amount that is added or taken away. */
  record Term(Expression amount, boolean negative) {}

  /** {@code target += x}, or if it is spelt out, {@code target = target + x - y}. */
  record Sum(Expression target, List<Term> terms, boolean isSpeltOut) implements Feed {}

  /** An element on its own, which makes its key. */
  record Touch(Expression target) implements Feed {}

  /** {@code target = value}. */
  record Store(Expression target, Expression value) implements Feed {}

  /**
   * {@code target = target rest}. If the target is unset, it gets {@code first} instead, after its
   * own text if {@code firstAppends}.
   */
  record Append(
      Expression target,
      List<Expression> rest,
      Unset unset,
      List<Expression> first,
      boolean firstAppends)
      implements Feed {}

  /**
   * When a candidate replaces a minimum or maximum: if that is unset, or if {@code candidate
   * relation current} holds, or does not hold if {@code negated}.
   *
   * @param alwaysAssigns whether the target is assigned its own value otherwise
   */
  record Contest(Relation relation, boolean negated, Unset unset, boolean alwaysAssigns) {}

  /**
   * {@code if (required && (forcing || candidate > target)) { target = candidate; companions }}.
   */
  record Extreme(
      Expression target,
      Expression candidate,
      Contest contest,
      List<Expression> required,
      List<Expression> forcing,
      List<Store> companions)
      implements Feed {}
}
