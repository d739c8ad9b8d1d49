package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.And;
import io.mrawk.syntax.Expression.Conditional;
import io.mrawk.syntax.Expression.Not;
import io.mrawk.syntax.Expression.Or;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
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

  static List<TestedCondition> in(Script script, SyntaxNodes nodes) {
    List<TestedCondition> found = new ArrayList<>();
    for (Rule rule : script.rules()) {
      add(rule.pattern(), rule.action() == null ? Place.FILTER : Place.BRANCH, found);
      add(rule.rangeEnd(), Place.BRANCH, found);
    }
    for (Statement.If choice : nodes.of(Statement.If.class)) {
      choice.branches().forEach(branch -> add(branch.condition(), Place.BRANCH, found));
    }
    nodes.of(Conditional.class).forEach(choice -> add(choice.condition(), Place.BRANCH, found));
    nodes.of(Statement.Loop.class).forEach(loop -> add(loop.condition(), Place.LOOP, found));
    return found;
  }

  private static void add(@Nullable Expression test, Place place, List<TestedCondition> found) {
    if (test == null) {
      return;
    }
    Expression bare = test.bare();
    if (bare instanceof And || bare instanceof Or) {
      bare.operands().forEach(operand -> add(operand, place, found));
    } else if (bare instanceof Not not) {
      add(not.operand(), Place.BRANCH, found);
    } else {
      found.add(new TestedCondition(test, place));
    }
  }
}
