package io.mrawk.eval;

import io.mrawk.runtime.InputStr;
import io.mrawk.runtime.IntegerKey;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Relation;
import io.mrawk.text.Language;
import io.mrawk.text.LetterCase;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Comparison: as numbers if both sides are numeric, and otherwise as strings. */
final class Comparisons {
  private Comparisons() {}

  static Expr of(Relation relation, Expr left, Expr right, Language language) {
    if (left instanceof NumericExpr && right instanceof NumericExpr) {
      return new OfNumbers(relation, left, right, language);
    }
    return left instanceof TextExpr || right instanceof TextExpr
        ? new OfTexts(relation, left, right)
        : new OfAny(relation, left, right, language);
  }

  /** A chain of tests, since the JIT folds those for a constant relation and not an enum switch. */
  static boolean holds(Relation relation, double left, double right) {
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
  static boolean holds(Relation relation, double left, double right, Language language) {
    return (language == Language.MAWK && (Double.isNaN(left) || Double.isNaN(right)))
        ? holds(relation, 0, 0)
        : holds(relation, left, right);
  }

  static boolean holds(Frame frame, Relation relation, Str left, Str right) {
    if ((relation == Relation.EQUAL || relation == Relation.NOT_EQUAL)
        && !frame.settings.ignoresCase()) {
      return left.equals(right) == (relation == Relation.EQUAL);
    }
    return holds(relation, order(frame, left, right), 0);
  }

  /** Compares two strings, with regard to IGNORECASE. */
  static int order(Frame frame, Str left, Str right) {
    return frame.settings.ignoresCase()
        ? LetterCase.lower(left, frame.utf8).compareTo(LetterCase.lower(right, frame.utf8))
        : left.compareTo(right);
  }

  static boolean holds(
      Frame frame,
      Relation relation,
      Object left,
      double leftNumber,
      Object right,
      double rightNumber) {
    Language language = frame.language;
    return (isNumeric(left, right, language) && isNumeric(right, left, language))
        ? holds(
            relation,
            numeric(left, leftNumber, language),
            numeric(right, rightNumber, language),
            language)
        : holds(frame, relation, frame.textOf(left, leftNumber), frame.textOf(right, rightNumber));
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
    public boolean test(Frame frame) {
      return holds(relation, left.number(frame), right.number(frame), language);
    }
  }

  record OfTexts(Relation relation, Expr left, Expr right) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return holds(frame, relation, left.text(frame), right.text(frame));
    }
  }

  record OfAny(Relation relation, Expr left, Expr right, Language language) implements Condition {
    @Override
    public boolean test(Frame frame) {
      Object leftValue = left.value(frame);
      double leftNumber = frame.number;
      Object rightValue = right.value(frame);
      return (leftValue == Tag.NUMBER && rightValue == Tag.NUMBER)
          ? holds(relation, leftNumber, frame.number, language)
          : holds(frame, relation, leftValue, leftNumber, rightValue, frame.number);
    }
  }
}
