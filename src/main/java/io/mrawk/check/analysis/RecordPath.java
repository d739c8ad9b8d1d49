package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.And;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.Not;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Expression.Or;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The simple statements of the main rules that can run for the record with a given number. */
public final class RecordPath {
  public final List<Statement> statements = new ArrayList<>();

  /** The tests of NR or FNR that were met on the way. */
  public final List<Comparison> tests = new ArrayList<>();

  /** The other tests that were met, and whose result is not known. */
  public final List<Expression> openTests = new ArrayList<>();

  private final double number;
  private final Map<String, Boolean> assumed;

  private enum Truth {
    NO,
    MAYBE,
    YES;

    Truth not() {
      return this == MAYBE ? MAYBE : this == YES ? NO : YES;
    }
  }

  /** {@code assumed} has results for other tests than those of NR and FNR, by their text. */
  public RecordPath(List<Rule> rules, double number, Map<String, Boolean> assumed) {
    this.number = number;
    this.assumed = assumed;
    boolean ended = false;
    for (int i = 0; i < rules.size() && !ended; i++) {
      Rule rule = rules.get(i);
      Truth truth = rule.pattern() == null ? Truth.YES : truth(rule.pattern());
      ended = follow(rule.body(), rule.rangeEnd() == null ? truth : Truth.MAYBE);
    }
  }

  /** Whether a statement moves on to the next record, leaving this one behind. */
  public static boolean isGetline(Statement statement) {
    return statement instanceof Statement.Evaluate only
        && only.expression() instanceof Getline getline
        && getline.source() == null;
  }

  /** True if the statement certainly runs and leaves the record, once the path has come to it. */
  private boolean follow(Statement statement, Truth runs) {
    return runs != Truth.NO && leaves(statement) && runs == Truth.YES;
  }

  /** Follows a statement that runs, and says whether it certainly leaves the record. */
  private boolean leaves(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().anyMatch(this::leaves);
    }
    if (statement instanceof Statement.If choice) {
      Truth rest = Truth.YES;
      boolean ended = false;
      for (Statement.Branch branch : choice.branches()) {
        Truth truth = truth(branch.condition());
        ended |= follow(branch.body(), both(rest, truth));
        rest = both(rest, truth.not());
      }
      return ended || (choice.otherwise() != null && follow(choice.otherwise(), rest));
    }
    statements.add(statement);
    return CodeForms.leaves(statement) || replacesRecord(statement);
  }

  private static boolean replacesRecord(Statement statement) {
    return isGetline(statement) && !statement.has(Expression.Variable.class);
  }

  private static Truth both(Truth left, Truth right) {
    return left.compareTo(right) < 0 ? left : right;
  }

  private Truth truth(Expression condition) {
    Expression bare = condition.bare();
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
    return CodeForms.alwaysHolds(bare) ? Truth.YES : assumption(bare);
  }

  private Truth assumption(Expression test) {
    Boolean holds = assumed.get(test.text());
    if (holds == null) {
      openTests.add(test);
      return Truth.MAYBE;
    }
    return holds ? Truth.YES : Truth.NO;
  }

  private Truth compare(Comparison test) {
    double difference = value(test.left()) - value(test.right());
    if (Double.isNaN(difference) || test.left().isLiteral() == test.right().isLiteral()) {
      return assumption(test);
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
    return Set.of("NR", "FNR").contains(side.bare().text()) ? number : Double.NaN;
  }
}
