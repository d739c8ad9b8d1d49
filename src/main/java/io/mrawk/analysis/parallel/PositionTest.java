package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Tree;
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
    PositionTest found = of(test.left(), test.relation(), Tree.bare(test.right()));
    return found != null
        ? found
        : of(test.right(), Expressions.mirrored(test.relation()), Tree.bare(test.left()));
  }

  /** The left side is what ends up the greater. */
  private static @Nullable PositionTest of(Expression left, Relation relation, Expression right) {
    boolean later =
        relation == Relation.GREATER
            || relation == Relation.GREATER_OR_EQUAL
            || relation == Relation.NOT_EQUAL;
    if (isFirstFile(left, relation, right)) {
      return new PositionTest(0, later);
    }
    boolean counts = Expressions.isVariable(left, "NR") || Expressions.isVariable(left, "FNR");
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
    if (Expressions.isVariable(left, "FILENAME")) {
      return (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL)
          && right.span().text().equals("ARGV[1]");
    }
    return (Expressions.isVariable(left, "NR") && Expressions.isVariable(right, "FNR"))
        || (Expressions.isVariable(left, "ARGIND") && right.span().text().equals("1"));
  }
}
