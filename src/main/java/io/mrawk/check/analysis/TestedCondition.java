package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose truth is tested, taken apart at each {@code &&}, {@code ||} and {@code !}.
 */
public record TestedCondition(Expression test, Place place) {
  /** Where the condition is tested. */
  public enum Place {
    BRANCH,
    LOOP,
    /** A pattern with no action, where an assignment is a known way to print a changed record. */
    FILTER
  }

  static List<TestedCondition> among(List<SyntaxNode> nodes) {
    List<TestedCondition> found = new ArrayList<>();
    for (SyntaxNode node : nodes) {
      if (node instanceof Rule rule) {
        add(rule.pattern(), rule.action() == null ? Place.FILTER : Place.BRANCH, found);
        add(rule.rangeEnd(), Place.BRANCH, found);
      } else if (node instanceof Statement.If choice) {
        choice.branches().forEach(branch -> add(branch.condition(), Place.BRANCH, found));
      } else if (node instanceof Expression.Conditional choice) {
        add(choice.condition(), Place.BRANCH, found);
      } else if (node instanceof Statement.Loop loop) {
        add(loop.condition(), Place.LOOP, found);
      }
    }
    return found;
  }

  private static void add(@Nullable Expression test, Place place, List<TestedCondition> found) {
    if (test == null) {
      return;
    }
    Expression bare = test.bare();
    if (bare instanceof Expression.And || bare instanceof Expression.Or) {
      bare.operands().forEach(operand -> add(operand, place, found));
    } else if (bare instanceof Expression.Not not) {
      add(not.operand(), Place.BRANCH, found);
    } else {
      found.add(new TestedCondition(test, place));
    }
  }
}
