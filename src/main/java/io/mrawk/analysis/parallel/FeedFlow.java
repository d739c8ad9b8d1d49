package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Language;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes the statements that feed a result out of a {@link RecordFlow}, which then sees only their
 * operands.
 */
final class FeedFlow {
  private final Findings findings;
  private final VariableFlow variables;
  private final RecordFlow flow;
  private final FeedPatterns patterns;
  private final boolean targetComesFirst;

  FeedFlow(RecordFlow.Setting setting, Findings findings, VariableFlow variables, RecordFlow flow) {
    this.findings = findings;
    this.variables = variables;
    this.flow = flow;
    patterns = new FeedPatterns(setting.facts().functions());
    targetComesFirst = setting.language() == Language.MAWK;
  }

  /** False if the rule feeds no result. */
  boolean take(Rule rule) {
    return take(rule, patterns.of(rule), rule.span());
  }

  /** False if the statement feeds no result. */
  boolean take(Statement statement) {
    return take(statement, patterns.of(statement), statement.span());
  }

  private boolean take(Object node, @Nullable Feed form, Span span) {
    if (form == null) {
      return false;
    }
    boolean feeds = variables.isResult(form.target()) && isUsable(form);
    if (findings.feeds.containsKey(node) && (findings.feeds.get(node) != null) != feeds) {
      findings.refuse(
          new Obstacle(
              span,
              "this feeds a result in one call and a temporary in another",
              "write a function for each"));
    }
    findings.feeds.put(node, feeds ? form : null);
    if (feeds) {
      walk(form, span);
    } else if (form instanceof Feed.Touch && variables.rootOf(form.target()) != null) {
      // Elsewhere an element is read for its value. Alone, it is there to make its key.
      variables.write(form.target(), false);
    }
    return feeds;
  }

  private boolean isUsable(Feed feed) {
    if (feed instanceof Feed.Extreme extreme) {
      return hasOwnCompanions(extreme)
          && !(extreme.contest().alwaysAssigns() && isMadeBeforeItsTest(extreme.contest().unset()));
    }
    return !(feed instanceof Feed.Append append && isMadeBeforeItsTest(append.unset()));
  }

  private boolean isMadeBeforeItsTest(Feed.Unset unset) {
    return targetComesFirst && unset == Feed.Unset.ABSENT;
  }

  /**
   * Each must be in another global, under the same key, so that one winner replaces all of another.
   */
  private boolean hasOwnCompanions(Feed.Extreme extreme) {
    Set<Integer> slots = new HashSet<>();
    slots.add(Objects.requireNonNull(variables.rootOf(extreme.target())).slot());
    for (Feed.Store companion : extreme.companions()) {
      VariableFlow.Root root = variables.rootOf(companion.target());
      if (root == null
          || !slots.add(root.slot())
          || !Expressions.allSame(
              Expressions.subscripts(companion.target()),
              Expressions.subscripts(extreme.target()))) {
        return false;
      }
    }
    return true;
  }

  private void walk(Feed feed, Span span) {
    List<Expression> operands = Expressions.subscripts(feed.target());
    boolean mayHaveEffects = !targetComesFirst && Expressions.depth(feed.target()) < 2;
    BitSet after = variables.assigned;
    if (feed instanceof Feed.Sum sum) {
      for (Feed.Term term : sum.terms()) {
        operands.add(term.amount());
      }
      mayHaveEffects &= !sum.isSpeltOut();
    } else if (feed instanceof Feed.Store store) {
      for (Expression subscript : operands) {
        findings.keepsEachRecord |=
            Expressions.isVariable(subscript, "NR") || Expressions.isVariable(subscript, "FNR");
      }
      operands.add(store.value());
    } else if (feed instanceof Feed.Append append) {
      operands.addAll(append.first());
      operands.addAll(append.rest());
      mayHaveEffects = false;
    } else if (feed instanceof Feed.Extreme extreme) {
      walkExtreme(extreme, operands);
      mayHaveEffects = false;
    }
    int effects = variables.effects;
    flow.walkAll(operands);
    if (!mayHaveEffects && variables.effects != effects) {
      findings.refuse(
          new Obstacle(
              span,
              "this feeds a result and changes something else too",
              "work the value out in a statement of its own"));
    }
    variables.feed(feed.target());
    variables.assigned = feed instanceof Feed.Extreme ? after : variables.assigned;
  }

  private void walkExtreme(Feed.Extreme extreme, List<Expression> operands) {
    for (Expression condition : extreme.required()) {
      flow.walk(condition);
    }
    operands.add(extreme.candidate());
    operands.addAll(extreme.forcing());
    for (Feed.Store companion : extreme.companions()) {
      operands.add(companion.value());
      variables.feed(companion.target());
      if (mayFail(companion.value())) {
        findings.refuseJob(
            new Obstacle(
                companion.value().span(),
                "a task would work this out for records that set no new extreme, and it may fail",
                "keep the fields themselves, and work it out in END"));
      }
    }
  }

  private static boolean mayFail(Expression expression) {
    boolean mayFail =
        expression instanceof Expression.Call
            || (expression instanceof Expression.Arithmetic division
                && (division.operator() == Operator.DIVIDE
                    || division.operator() == Operator.REMAINDER)
                && !(division.right() instanceof Expression.NumberLiteral));
    for (Expression operand : expression.operands()) {
      mayFail |= mayFail(operand);
    }
    return mayFail;
  }
}
