package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Relation;
import io.mrawk.text.Language;
import io.mrawk.text.LetterCase;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Comparison: as numbers if both sides are numeric, and otherwise as strings. */
public final class Comparisons {
  private Comparisons() {}

  /** {@code rightIsPure} says that the right operand changes nothing that the left could read. */
  public static Expr of(
      Relation relation, Expr left, Expr right, boolean rightIsPure, Language language) {
    if (left instanceof NumericExpr && right instanceof NumericExpr) {
      return new OfNumbers(relation, left, right, language);
    }
    if (left instanceof TextExpr || right instanceof TextExpr) {
      return new OfTexts(relation, left, right);
    }
    if (isRepeatable(right)) {
      return new WithInput(relation, left, (Repeatable) right, language);
    }
    return isRepeatable(left) && rightIsPure
        ? new WithInput(relation.mirrored(), right, (Repeatable) left, language)
        : new OfAny(relation, left, right, language);
  }

  private static boolean isRepeatable(Expr operand) {
    return operand instanceof Repeatable
        && !(operand instanceof Field field && field.mayHaveEffects());
  }

  /** A chain of tests, since the JIT folds those for a constant relation and not an enum switch. */
  public static boolean holds(Relation relation, double left, double right) {
    if (relation == Relation.LESS) {
      return left < right;
    }
    if (relation == Relation.LESS_OR_EQUAL) {
      return left <= right;
    }
    if (relation == Relation.GREATER) {
      return left > right;
    }
    if (relation == Relation.GREATER_OR_EQUAL) {
      return left >= right;
    }
    return (left == right) == (relation == Relation.EQUAL);
  }

  /** To mawk a NaN is neither less nor greater than a number, and so is equal to it. */
  public static boolean holds(Relation relation, double left, double right, Language language) {
    return (language == Language.MAWK && (Double.isNaN(left) || Double.isNaN(right)))
        ? holds(relation, 0, 0)
        : holds(relation, left, right);
  }

  public static boolean holds(RunState state, Relation relation, Str left, Str right) {
    if ((relation == Relation.EQUAL || relation == Relation.NOT_EQUAL)
        && !state.settings.ignoresCase()) {
      return left.equals(right) == (relation == Relation.EQUAL);
    }
    return holds(relation, order(state, left, right), 0);
  }

  /** Compares two strings, with regard to IGNORECASE. */
  public static int order(RunState state, Str left, Str right) {
    return state.settings.ignoresCase()
        ? LetterCase.compareInLowerCase(left, right, state.nodes.utf8)
        : left.compareTo(right);
  }

  public static boolean holds(
      RunState state,
      Relation relation,
      Object left,
      double leftNumber,
      Object right,
      double rightNumber) {
    Language language = state.language;
    if (isNumeric(left, right, language) && isNumeric(right, left, language)) {
      double first = numeric(left, leftNumber, language);
      double second = numeric(right, rightNumber, language);
      return (first == second && Math.abs(first) >= 0x1p53)
          ? holds(relation, TableValue.compareExactly(left, right), 0)
          : holds(relation, first, second, language);
    }
    if (left instanceof TableValue || right instanceof TableValue) {
      refuseWrittenNumber(relation, left, right, language);
      refuseWrittenNumber(relation, right, left, language);
    }
    return holds(state, relation, state.textOf(left, leftNumber), state.textOf(right, rightNumber));
  }

  /**
   * A column's 1,250 must not be compared as text with a number, or be ordered against other input.
   */
  private static void refuseWrittenNumber(
      Relation relation, Object value, Object other, Language language) {
    boolean orders = relation != Relation.EQUAL && relation != Relation.NOT_EQUAL;
    if (value instanceof TableValue column
        && (other == Tag.NUMBER || (orders && other instanceof InputStr))
        && !column.looksNumeric(language)) {
      column.requireNoWrittenNumber();
    }
  }

  /** The key 0 differs from a variable that was never assigned, as in gawk. */
  private static boolean isNumeric(Object value, Object other, Language language) {
    return Values.isNumeric(value, language) || (value instanceof IntegerKey && other != Tag.UNSET);
  }

  private static double numeric(Object value, double number, Language language) {
    if (value instanceof InputStr input) {
      return input.whole(language);
    }
    return value instanceof IntegerKey key ? Numbers.parse(key.bytes, key.start, key.end) : number;
  }

  record OfNumbers(Relation relation, Expr left, Expr right, Language language)
      implements Condition {
    @Override
    public boolean test(RunState state) {
      return holds(relation, left.number(state), right.number(state), language);
    }
  }

  record OfTexts(Relation relation, Expr left, Expr right) implements Condition {
    @Override
    public boolean test(RunState state) {
      return holds(state, relation, left.text(state), right.text(state));
    }
  }

  record OfAny(Relation relation, Expr left, Expr right, Language language) implements Condition {
    @Override
    public boolean test(RunState state) {
      Object leftValue = left.value(state);
      double leftNumber = state.number;
      Object rightValue = right.value(state);
      if (leftValue == Tag.NUMBER && rightValue == Tag.NUMBER) {
        return holds(relation, leftNumber, state.number, language);
      }
      double first = leftValue == Tag.NUMBER ? leftNumber : spelled(leftValue, language);
      if (!Double.isNaN(first)) {
        double second = rightValue == Tag.NUMBER ? state.number : spelled(rightValue, language);
        if (areExact(first, second)) {
          return holds(relation, first, second);
        }
      }
      return holds(state, relation, leftValue, leftNumber, rightValue, state.number);
    }
  }

  /** Input that is compared with a number never becomes a string. */
  record WithInput(Relation relation, Expr left, Repeatable right, Language language)
      implements Condition {
    @Override
    public boolean test(RunState state) {
      Object leftValue = left.value(state);
      double leftNumber = state.number;
      double first =
          leftValue instanceof InputStr input && input.isParsed()
              ? input.known()
              : leftValue == Tag.NUMBER ? leftNumber : spelled(leftValue, language);
      if (!Double.isNaN(first)) {
        double second = right.comparable(state);
        if (areExact(first, second)) {
          return holds(relation, first, second);
        }
      }
      Object rightValue = right.value(state);
      return holds(state, relation, leftValue, leftNumber, rightValue, state.number);
    }
  }

  static double spelled(Object value, Language language) {
    return value instanceof InputStr input ? input.whole(language) : Double.NaN;
  }

  /** Text that is no number is a NaN here, and only long numbers need their digits compared. */
  static boolean areExact(double first, double second) {
    return Math.abs(first) + Math.abs(second) < 0x1p53;
  }
}
