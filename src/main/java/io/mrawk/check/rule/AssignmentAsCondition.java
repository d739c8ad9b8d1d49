package io.mrawk.check.rule;

import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Span;
import java.util.Set;

/** {@code =} where {@code ==} was probably meant. Parentheses of its own mark it as deliberate. */
public final class AssignmentAsCondition extends ScriptRule {
  private static final String CODE = "AWK2007";
  private static final Set<String> SEPARATORS = Set.of("ORS", "OFS", "RS", "FS");
  private static final Set<String> COUNTS = Set.of("NR", "FNR", "NF");

  @Override
  protected void check() {
    for (TestedCondition condition : subject.conditions) {
      if (condition.test().bare() instanceof Expression.Assignment assignment
          && !SEPARATORS.contains(assignment.target().text())
          && (condition.test() instanceof Expression.Assignment || setsInputToConstant(assignment))
          && isSuspect(assignment.value(), condition.place())) {
        Span gap = assignment.target().span().gapBefore(assignment.value().span());
        String message = "this condition assigns to " + Excerpt.quote(assignment.target().text());
        String repair =
            setsInputToConstant(assignment)
                ? "make it a statement"
                : "put it in parentheses of its own";
        String help = "to compare, write ==; to assign, " + repair;
        warn(assignment, CODE, message, help, gap, gap.text().replace("=", "=="));
      }
    }
  }

  /** As in {@code ($1 = "a") && ($2 = "b")}, where the parentheses are only a habit. */
  private static boolean setsInputToConstant(Expression.Assignment assignment) {
    return assignment.value().isLiteral()
        && (assignment.target() instanceof Field || COUNTS.contains(assignment.target().text()));
  }

  /** Keeping a computed value, stepping along a list and rebuilding a record are idioms. */
  private static boolean isSuspect(Expression value, TestedCondition.Place place) {
    if (value instanceof Expression.And || value instanceof Expression.Or) {
      return isSuspect(value.operands().get(0), place);
    }
    boolean literal = value.isLiteral();
    return switch (place) {
      case FILTER -> literal;
      case LOOP -> literal || value instanceof Expression.Variable;
      case BRANCH -> literal || value instanceof Expression.Variable || value instanceof Field;
    };
  }
}
