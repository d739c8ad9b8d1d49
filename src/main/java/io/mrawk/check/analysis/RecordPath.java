package io.mrawk.check.analysis;

import io.mrawk.check.rule.UnreachableCode;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.And;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.Not;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Expression.Or;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The simple statements of the main rules that can run for the record with a given number. */
public final class RecordPath {
  public final List<Statement> statements = new ArrayList<>();

  /** The tests of NR or FNR that were met on the way. */
  public final List<Comparison> tests = new ArrayList<>();

  private final double number;
  private boolean ended;

  private enum Truth {
    NO,
    MAYBE,
    YES;

    Truth not() {
      return this == MAYBE ? MAYBE : this == YES ? NO : YES;
    }
  }

  public RecordPath(List<Rule> rules, double number) {
    this.number = number;
    for (int i = 0; i < rules.size() && !ended; i++) {
      Rule rule = rules.get(i);
      Statement action =
          rule.action() != null
              ? rule.action()
              : new Statement.Print(rule.span(), false, List.of(), null);
      Truth truth = rule.pattern() == null ? Truth.YES : truth(rule.pattern());
      follow(action, rule.rangeEnd() == null ? truth : Truth.MAYBE);
    }
  }

  /** Whether a statement moves on to the next record, leaving this one behind. */
  public static boolean isGetline(Statement statement) {
    return statement instanceof Statement.Evaluate only
        && only.expression() instanceof Getline getline
        && getline.source() == null;
  }

  private void follow(Statement statement, Truth runs) {
    if (ended || runs == Truth.NO) {
      return;
    }
    if (statement instanceof Statement.Block block) {
      block.statements().forEach(each -> follow(each, runs));
    } else if (statement instanceof Statement.If choice) {
      Truth rest = runs;
      for (Statement.Branch branch : choice.branches()) {
        Truth truth = truth(branch.condition());
        follow(branch.body(), both(rest, truth));
        rest = both(rest, truth.not());
      }
      if (choice.otherwise() != null) {
        follow(choice.otherwise(), rest);
      }
    } else {
      statements.add(statement);
      ended = runs == Truth.YES && (UnreachableCode.leaves(statement) || replacesRecord(statement));
    }
  }

  private static boolean replacesRecord(Statement statement) {
    return isGetline(statement)
        && SyntaxNodes.in(statement).of(Expression.Variable.class).isEmpty();
  }

  private static Truth both(Truth left, Truth right) {
    return left.compareTo(right) < 0 ? left : right;
  }

  private Truth truth(Expression condition) {
    Expression bare = Tree.bare(condition);
    if (bare instanceof And all) {
      return all.operands().stream().map(this::truth).reduce(Truth.YES, RecordPath::both);
    } else if (bare instanceof Or any) {
      return any.operands().stream()
          .map(each -> truth(each).not())
          .reduce(Truth.YES, RecordPath::both)
          .not();
    } else if (bare instanceof Not not) {
      return truth(not.operand()).not();
    } else if (bare instanceof Comparison test) {
      return compare(test);
    }
    return ExpressionForms.alwaysHolds(bare) ? Truth.YES : Truth.MAYBE;
  }

  private Truth compare(Comparison test) {
    double difference = value(test.left()) - value(test.right());
    if (Double.isNaN(difference)
        || ExpressionForms.isLiteral(test.left()) == ExpressionForms.isLiteral(test.right())) {
      return Truth.MAYBE;
    }
    tests.add(test);
    boolean holds =
        switch (test.relation()) {
          case LESS -> difference < 0;
          case LESS_OR_EQUAL -> difference <= 0;
          case EQUAL -> difference == 0;
          case NOT_EQUAL -> difference != 0;
          case GREATER_OR_EQUAL -> difference >= 0;
          case GREATER -> difference > 0;
        };
    return holds ? Truth.YES : Truth.NO;
  }

  private double value(Expression side) {
    if (side instanceof NumberLiteral literal) {
      return literal.value();
    }
    return Set.of("NR", "FNR").contains(Tree.bare(side).span().text()) ? number : Double.NaN;
  }
}
