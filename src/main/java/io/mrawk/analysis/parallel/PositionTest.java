package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison that asks whether the input has only just begun, such as {@code FNR > 1} or {@code
 * NR == FNR}. It needs no exact count of records, and has one answer from some point on.
 *
 * @param records how many records of a file it singles out; 0 if it singles out the first file
 * @param later its answer after those
 */
record PositionTest(int records, boolean later) {
  private static final int MOST_RECORDS = 1000;

  static @Nullable PositionTest of(Expression.Comparison test) {
    PositionTest found = of(test.left(), test.relation(), test.right().bare());
    return found != null ? found : of(test.right(), mirrored(test.relation()), test.left().bare());
  }

  /** The left side is what ends up the greater. */
  private static @Nullable PositionTest of(Expression left, Relation relation, Expression right) {
    boolean later =
        List.of(Relation.GREATER, Relation.GREATER_OR_EQUAL, Relation.NOT_EQUAL).contains(relation);
    if (isFirstFile(left, relation, right)) {
      return new PositionTest(0, later);
    }
    boolean counts = left.isVariable("NR") || left.isVariable("FNR");
    if (!counts
        || !(right instanceof Expression.NumberLiteral limit)
        || limit.value() > MOST_RECORDS) {
      return null;
    }
    boolean excludesLimit = relation == Relation.LESS || relation == Relation.GREATER_OR_EQUAL;
    return new PositionTest(
        Math.max(1, (int) Math.ceil(limit.value()) - (excludesLimit ? 1 : 0)), later);
  }

  private static boolean isFirstFile(Expression left, Relation relation, Expression right) {
    if (left.isVariable("FILENAME")) {
      return (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL)
          && right.text().equals("ARGV[1]");
    }
    return (left.isVariable("NR") && right.isVariable("FNR"))
        || (left.isVariable("ARGIND") && right.text().equals("1"));
  }

  /** The relation that holds with its operands swapped. */
  private static Relation mirrored(Relation relation) {
    return switch (relation) {
      case LESS -> Relation.GREATER;
      case LESS_OR_EQUAL -> Relation.GREATER_OR_EQUAL;
      case GREATER -> Relation.LESS;
      case GREATER_OR_EQUAL -> Relation.LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> relation;
    };
  }
}
