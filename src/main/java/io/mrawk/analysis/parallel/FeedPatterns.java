package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the statements that have the form of a {@link Feed}. Whether the target is a result,
 * and whether the operands leave it alone, is for {@link RecordFlow} to say.
 */
final class FeedPatterns {
  /** A test of a target, which holds when that is unset, or when it is not. */
  private record UnsetTest(Feed.Unset unset, boolean holdsIfUnset) {}

  private final Map<String, FunctionDefinition> functions;

  FeedPatterns(Map<String, FunctionDefinition> functions) {
    this.functions = functions;
  }

  @Nullable Feed of(Rule rule) {
    return rule.pattern() == null || rule.action() == null || rule.rangeEnd() != null
        ? null
        : guarded(rule.pattern(), rule.action());
  }

  @Nullable Feed of(Statement statement) {
    if (statement instanceof Statement.Evaluate evaluate) {
      Feed feed = of(Tree.bare(evaluate.expression()));
      return feed == null || feed.target() instanceof Expression.Field ? null : feed;
    }
    if (!(statement instanceof Statement.If choice) || choice.branches().size() > 1) {
      return null;
    }
    Statement.Branch branch = choice.branches().get(0);
    if (choice.otherwise() == null) {
      return guarded(branch.condition(), branch.body());
    }
    List<Feed.Store> ifTrue = stores(branch.body());
    List<Feed.Store> ifFalse = stores(choice.otherwise());
    return ifTrue.size() == 1
            && ifFalse.size() == 1
            && Expressions.same(ifTrue.get(0).target(), ifFalse.get(0).target())
        ? joined(
            ifTrue.get(0).target(),
            new Expression.Conditional(
                choice.span(), branch.condition(), ifTrue.get(0).value(), ifFalse.get(0).value()))
        : null;
  }

  private @Nullable Feed of(Expression expression) {
    if (expression instanceof Expression.Increment step) {
      Feed.Term one =
          new Feed.Term(new Expression.NumberLiteral(step.span(), 1), step.amount() < 0);
      return new Feed.Sum(step.target(), List.of(one), false);
    }
    if (expression instanceof Expression.CompoundAssignment update
        && isAdditive(update.operator())) {
      Feed.Term term = new Feed.Term(update.value(), update.operator() == Operator.SUBTRACT);
      return new Feed.Sum(update.target(), List.of(term), false);
    }
    if (expression instanceof Expression.Assignment assignment) {
      Feed feed = assigned(assignment.target(), Tree.bare(assignment.value()));
      return feed == null ? new Feed.Store(assignment.target(), assignment.value()) : feed;
    }
    return expression instanceof Expression.Element ? new Feed.Touch(expression) : null;
  }

  private @Nullable Feed assigned(Expression target, Expression value) {
    if (value instanceof Expression.Arithmetic) {
      return sum(target, value);
    }
    if (value instanceof Expression.Concatenation) {
      return appended(target, value);
    }
    Expression inlined =
        value instanceof Expression.Call call
            ? Choosers.inline(call, functions.get(call.function().text()))
            : value;
    if (!(inlined instanceof Expression.Conditional choice)) {
      return null;
    }
    Feed extreme = chosen(target, choice);
    return extreme == null ? joined(target, choice) : extreme;
  }

  private static boolean isAdditive(Operator operator) {
    return operator == Operator.ADD || operator == Operator.SUBTRACT;
  }

  private static @Nullable Feed sum(Expression target, Expression value) {
    List<Feed.Term> terms = new ArrayList<>();
    for (Expression rest = value;
        Tree.bare(rest) instanceof Expression.Arithmetic step && isAdditive(step.operator());
        rest = step.left()) {
      boolean swapped = step.operator() == Operator.ADD && Expressions.same(step.right(), target);
      terms.add(
          0,
          new Feed.Term(
              swapped ? step.left() : step.right(), step.operator() == Operator.SUBTRACT));
      if (swapped || Expressions.same(step.left(), target)) {
        return new Feed.Sum(target, terms, true);
      }
    }
    return null;
  }

  /** {@code s = s x}, or {@code s = s (s == "" ? "" : ",") x}. */
  private static @Nullable Feed appended(Expression target, Expression value) {
    List<Expression> rest = after(target, value);
    if (rest.isEmpty()) {
      return null;
    }
    if (Tree.bare(rest.get(0)) instanceof Expression.Conditional choice) {
      UnsetTest test = unsetTest(target, choice.condition());
      if (test != null && test.unset() != Feed.Unset.ABSENT) {
        List<Expression> first = new ArrayList<>(rest);
        List<Expression> later = new ArrayList<>(rest);
        first.set(0, test.holdsIfUnset() ? choice.ifTrue() : choice.ifFalse());
        later.set(0, test.holdsIfUnset() ? choice.ifFalse() : choice.ifTrue());
        return new Feed.Append(target, later, test.unset(), first, true);
      }
    }
    return new Feed.Append(target, rest, Feed.Unset.NEVER, List.of(), false);
  }

  /** {@code s = s == "" ? x : s "," x}. */
  private static @Nullable Feed joined(Expression target, Expression.Conditional choice) {
    UnsetTest test = unsetTest(target, choice.condition());
    if (test == null) {
      return null;
    }
    List<Expression> rest = after(target, test.holdsIfUnset() ? choice.ifFalse() : choice.ifTrue());
    Expression first = test.holdsIfUnset() ? choice.ifTrue() : choice.ifFalse();
    return rest.isEmpty()
        ? null
        : new Feed.Append(target, rest, test.unset(), List.of(first), false);
  }

  /** The later parts of a concatenation that starts with the target; none for anything else. */
  private static List<Expression> after(Expression target, Expression value) {
    return Tree.bare(value) instanceof Expression.Concatenation joined
            && Expressions.same(joined.parts().get(0), target)
        ? joined.parts().subList(1, joined.parts().size())
        : List.of();
  }

  /** {@code m = x > m ? x : m}, either way round. */
  private static @Nullable Feed chosen(Expression target, Expression.Conditional choice) {
    if (Expressions.same(choice.ifFalse(), target)) {
      return extreme(
          new Feed.Store(target, choice.ifTrue()), List.of(), choice.condition(), List.of(), true);
    }
    Relation relation =
        Expressions.same(choice.ifTrue(), target)
            ? ordering(choice.condition(), choice.ifFalse(), target)
            : null;
    return relation == null
        ? null
        : new Feed.Extreme(
            target,
            choice.ifFalse(),
            new Feed.Contest(relation, true, Feed.Unset.NEVER, true),
            List.of(),
            List.of(),
            List.of());
  }

  /** {@code if (x > m) { m = x; best = $1 }}. */
  private static @Nullable Feed guarded(Expression condition, Statement body) {
    List<Expression> all =
        Tree.bare(condition) instanceof Expression.And and ? and.operands() : List.of(condition);
    List<Feed.Store> stores = stores(body);
    for (int i = 0; i < stores.size(); i++) {
      List<Feed.Store> others = new ArrayList<>(stores);
      Feed feed =
          extreme(
              others.remove(i),
              all.subList(0, all.size() - 1),
              all.get(all.size() - 1),
              others,
              false);
      if (feed != null) {
        return feed;
      }
    }
    return null;
  }

  private static @Nullable Feed extreme(
      Feed.Store best,
      List<Expression> required,
      Expression condition,
      List<Feed.Store> companions,
      boolean alwaysAssigns) {
    Relation relation = null;
    Feed.Unset unset = Feed.Unset.NEVER;
    List<Expression> forcing = new ArrayList<>();
    for (Expression each :
        Tree.bare(condition) instanceof Expression.Or or ? or.operands() : List.of(condition)) {
      UnsetTest test = unsetTest(best.target(), each);
      Relation ordering = ordering(each, best.value(), best.target());
      if (relation == null && ordering != null) {
        relation = ordering;
      } else if (test != null
          && unset == Feed.Unset.NEVER
          && startsAnExtreme(test, relation != null)) {
        unset = test.unset();
      } else {
        forcing.add(each);
      }
    }
    return relation == null
        ? null
        : new Feed.Extreme(
            best.target(),
            best.value(),
            new Feed.Contest(relation, false, unset, alwaysAssigns),
            required,
            forcing,
            companions);
  }

  /**
   * A comparison makes the key. Zero is a value like any other, so {@code !min} finds no minimum.
   */
  private static boolean startsAnExtreme(UnsetTest test, boolean afterComparison) {
    return test.holdsIfUnset()
        && (test.unset() == Feed.Unset.EMPTY
            || (test.unset() == Feed.Unset.ABSENT && !afterComparison));
  }

  /** The relation of candidate to target that a condition asks for, if it asks for an order. */
  private static @Nullable Relation ordering(
      Expression condition, Expression candidate, Expression target) {
    if (!(Tree.bare(condition) instanceof Expression.Comparison test)
        || test.relation() == Relation.EQUAL
        || test.relation() == Relation.NOT_EQUAL) {
      return null;
    }
    if (Expressions.same(test.left(), candidate) && Expressions.same(test.right(), target)) {
      return test.relation();
    }
    return Expressions.same(test.left(), target) && Expressions.same(test.right(), candidate)
        ? Expressions.mirrored(test.relation())
        : null;
  }

  private static @Nullable UnsetTest unsetTest(Expression target, Expression condition) {
    Expression test = Tree.bare(condition);
    if (test instanceof Expression.Not not) {
      UnsetTest inner = unsetTest(target, not.operand());
      return inner == null ? null : new UnsetTest(inner.unset(), !inner.holdsIfUnset());
    }
    if (test instanceof Expression.Membership in) {
      return target instanceof Expression.Element element
              && Expressions.same(in.array(), element.array())
              && Expressions.allSame(in.subscripts(), element.subscripts())
          ? new UnsetTest(Feed.Unset.ABSENT, false)
          : null;
    }
    if (test instanceof Expression.Comparison comparison) {
      boolean isEquality =
          comparison.relation() == Relation.EQUAL || comparison.relation() == Relation.NOT_EQUAL;
      return isEquality
              && Expressions.same(comparison.left(), target)
              && Expressions.isEmptyString(comparison.right())
          ? new UnsetTest(Feed.Unset.EMPTY, comparison.relation() == Relation.EQUAL)
          : null;
    }
    return Expressions.same(test, target) ? new UnsetTest(Feed.Unset.FALSE, false) : null;
  }

  /** The plain assignments that a body consists of; none if it holds anything else. */
  private static List<Feed.Store> stores(Statement body) {
    List<Feed.Store> stores = new ArrayList<>();
    for (Statement statement : Expressions.statements(body)) {
      if (!(statement instanceof Statement.Evaluate evaluate
              && Tree.bare(evaluate.expression()) instanceof Expression.Assignment assignment)
          || assignment.target() instanceof Expression.Field) {
        return List.of();
      }
      stores.add(new Feed.Store(assignment.target(), assignment.value()));
    }
    return stores;
  }
}
