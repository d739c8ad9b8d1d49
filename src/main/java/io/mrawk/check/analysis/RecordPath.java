package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The simple statements of the main rules that can run for the record with a given number. */
public final class RecordPath {
  // A test has one of three results. Negating one is "not", and the least of several is "and".
  private static final int NO = -1;
  private static final int MAYBE = 0;
  private static final int YES = 1;
  public final List<Statement> statements = new ArrayList<>();

  /** The tests of NR or FNR that were met on the way. */
  public final List<Expression.Comparison> tests = new ArrayList<>();

  /** The other tests that were met, and whose result is not known. */
  public final List<Expression> openTests = new ArrayList<>();

  private final double number;
  private final Map<String, Boolean> assumed;

  /** {@code assumed} has results for other tests than those of NR and FNR, by their text. */
  public RecordPath(List<Rule> rules, double number, Map<String, Boolean> assumed) {
    this.number = number;
    this.assumed = assumed;
    for (Rule rule : rules) {
      int truth = rule.pattern() == null ? YES : truth(rule.pattern());
      if (follow(rule.body(), rule.rangeEnd() == null ? truth : MAYBE)) {
        break;
      }
    }
  }

  /** Whether a statement moves on to the next record, leaving this one behind. */
  public static boolean isGetline(Statement statement) {
    return statement instanceof Statement.Evaluate only
        && only.expression() instanceof Expression.Getline getline
        && getline.source() == null;
  }

  /** True if the statement certainly runs and leaves the record, once the path has come to it. */
  private boolean follow(Statement statement, int runs) {
    return runs != NO && leaves(statement) && runs == YES;
  }

  /** Follows a statement that runs, and says whether it certainly leaves the record. */
  private boolean leaves(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().anyMatch(this::leaves);
    }
    if (statement instanceof Statement.If choice) {
      int rest = YES;
      boolean ended = false;
      for (Statement.Branch branch : choice.branches()) {
        int truth = truth(branch.condition());
        ended |= follow(branch.body(), Math.min(rest, truth));
        rest = Math.min(rest, -truth);
      }
      return ended || (choice.otherwise() != null && follow(choice.otherwise(), rest));
    }
    statements.add(statement);
    return CodeForms.leaves(statement)
        || (isGetline(statement) && !statement.has(Expression.Variable.class));
  }

  private int truth(Expression condition) {
    Expression bare = condition.bare();
    if (bare instanceof Expression.And) {
      return bare.operands().stream().mapToInt(this::truth).reduce(YES, Math::min);
    } else if (bare instanceof Expression.Or) {
      return bare.operands().stream().mapToInt(this::truth).reduce(NO, Math::max);
    } else if (bare instanceof Expression.Not not) {
      return -truth(not.operand());
    } else if (bare instanceof Expression.Comparison test) {
      return compare(test);
    }
    return CodeForms.alwaysHolds(bare) ? YES : assumption(bare);
  }

  private int assumption(Expression test) {
    Boolean holds = assumed.get(test.text());
    if (holds == null) {
      openTests.add(test);
      return MAYBE;
    }
    return holds ? YES : NO;
  }

  private int compare(Expression.Comparison test) {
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
    return holds ? YES : NO;
  }

  private double value(Expression side) {
    if (side instanceof Expression.NumberLiteral literal) {
      return literal.value();
    }
    return Set.of("NR", "FNR").contains(side.bare().text()) ? number : Double.NaN;
  }
}
