package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that only adds to a variable or an element. If nothing else in the main rules uses
 * that global, a part of the input can note the amounts, and add them up before they travel.
 *
 * @param isSpeltOut whether it is written as {@code target = target + x - y}
 */
public record Sum(Expression target, List<Term> terms, boolean isSpeltOut) {
  /** An amount that is added or taken away. */
  public record Term(Expression amount, boolean negative) {}

  /** Null for any other statement. */
  public static @Nullable Sum of(Object statement) {
    if (!(statement instanceof Statement.Evaluate evaluate
        && evaluate.expression().bare() instanceof Expression.Change change
        && change.target().root() instanceof Expression.Variable)) {
      return null;
    }
    if (change instanceof Expression.Increment step) {
      Term one = new Term(new Expression.NumberLiteral(step.span(), 1), step.amount() < 0);
      return new Sum(step.target(), List.of(one), false);
    }
    if (change instanceof Expression.CompoundAssignment update) {
      Term term = new Term(update.value(), update.operator() == Operator.SUBTRACT);
      return isAdditive(update.operator()) ? new Sum(update.target(), List.of(term), false) : null;
    }
    return speltOut(change.target(), ((Expression.Assignment) change).value());
  }

  private static @Nullable Sum speltOut(Expression target, Expression value) {
    List<Term> terms = new ArrayList<>();
    for (Expression rest = value;
        rest.bare() instanceof Expression.Arithmetic step && isAdditive(step.operator());
        rest = step.left()) {
      boolean swapped = step.operator() == Operator.ADD && Parts.same(step.right(), target);
      terms.add(
          0, new Term(swapped ? step.left() : step.right(), step.operator() == Operator.SUBTRACT));
      if (swapped || Parts.same(step.left(), target)) {
        return new Sum(target, terms, true);
      }
    }
    return null;
  }

  private static boolean isAdditive(Operator operator) {
    return operator == Operator.ADD || operator == Operator.SUBTRACT;
  }

  /** The name of the variable or array. */
  public String name() {
    return ((Expression.Variable) target.root()).name();
  }

  /** Its subscripts and amounts. */
  List<Expression> operands() {
    List<Expression> operands = new ArrayList<>(target.allSubscripts());
    for (Term term : terms) {
      operands.add(term.amount());
    }
    return operands;
  }
}
