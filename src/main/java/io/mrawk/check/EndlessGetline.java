package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Tree;
import java.util.function.Consumer;

/** A loop that takes getline's -1, for a file that cannot be read, as true. */
final class EndlessGetline implements ScriptRule {
  private static final String CODE = "AWK2006";

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    for (Condition condition : subject.conditions) {
      Expression test = Tree.bare(condition.test());
      Expression result = test;
      if (test instanceof Comparison comparison
          && comparison.relation() == Relation.NOT_EQUAL
          && comparison.right() instanceof NumberLiteral zero
          && zero.value() == 0) {
        result = Tree.bare(comparison.left());
      }
      if (condition.place() == Condition.Place.LOOP && readsFile(result)) {
        String repair = "(" + result.span().text() + ") > 0";
        report.accept(
            Problem.warning(
                    test.span(),
                    CODE,
                    "this loop never ends if the file cannot be read, as getline then gives -1",
                    "write " + repair)
                .withFix(test.span(), repair));
      }
    }
  }

  private static boolean readsFile(Expression expression) {
    return expression instanceof Assignment assignment
        ? readsFile(Tree.bare(assignment.value()))
        : expression instanceof Getline getline
            && getline.source() != null
            && getline.source().kind() == Redirect.Kind.FILE;
  }
}
