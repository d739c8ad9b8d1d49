package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import io.mrawk.text.Language;
import java.util.ArrayList;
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
  private final SkippedOperands skipped;
  private final boolean targetComesFirst;

  FeedFlow(RecordFlow.Setting setting, Findings findings, VariableFlow variables, RecordFlow flow) {
    this.findings = findings;
    this.variables = variables;
    this.flow = flow;
    patterns = new FeedPatterns(setting.facts().functions());
    skipped = new SkippedOperands(findings, variables, setting.watched());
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
    boolean valueComesFirst = !targetComesFirst;
    BitSet after = variables.assigned;
    if (feed instanceof Feed.Sum sum) {
      for (Feed.Term term : sum.terms()) {
        operands.add(term.amount());
      }
      valueComesFirst &= !sum.isSpeltOut();
    } else if (feed instanceof Feed.Store store) {
      for (Expression subscript : operands) {
        findings.keepsEachRecord |=
            Expressions.isVariable(subscript, "NR") || Expressions.isVariable(subscript, "FNR");
      }
      operands.add(store.value());
    } else if (feed instanceof Feed.Append append) {
      operands.addAll(append.first());
      operands.addAll(append.rest());
      requireHarmlessArms(append);
      valueComesFirst = false;
    } else if (feed instanceof Feed.Extreme extreme) {
      walkExtreme(extreme, operands);
      valueComesFirst = false;
    }
    boolean mayHaveEffects = valueComesFirst && Expressions.depth(feed.target()) < 2;
    int effects = variables.effects;
    flow.walkAll(operands);
    if (!mayHaveEffects && variables.effects != effects) {
      findings.refuse(
          new Obstacle(
              span,
              "this feeds a result and changes something else too",
              "work the value out in a statement of its own"));
    }
    if (!valueComesFirst) {
      requireOneOrderOfKeys(feed, operands, span);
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
    for (Expression condition : extreme.forcing()) {
      if (!skipped.isHarmless(condition)) {
        refuseSkipped(condition);
      }
    }
    for (Feed.Store companion : extreme.companions()) {
      operands.add(companion.value());
      variables.feed(companion.target());
      // A failure of this value counts only if its record wins; see Update.Companion.
      if (!skipped.isQuickAndUnseen(companion.value())) {
        refuseSkipped(companion.value());
      }
    }
  }

  /** What both arms of an append have, one thread works out whichever it takes. */
  private void requireHarmlessArms(Feed.Append append) {
    List<Expression> first = unsafeParts(append.first());
    List<Expression> later = unsafeParts(append.rest());
    if (append.unset() != Feed.Unset.NEVER && !Expressions.allSame(first, later)) {
      refuseSkipped((first.size() > later.size() ? first : later).get(0));
    }
  }

  private List<Expression> unsafeParts(List<Expression> parts) {
    List<Expression> unsafe = new ArrayList<>();
    for (Expression part : parts) {
      if (Tree.bare(part) instanceof Expression.Concatenation joined) {
        unsafe.addAll(unsafeParts(joined.parts()));
      } else if (!skipped.isHarmless(part)) {
        unsafe.add(part);
      }
    }
    return unsafe;
  }

  private void refuseSkipped(Expression operand) {
    findings.refuse(
        new Obstacle(
            operand.span(),
            "only some records work this out, and which they are depends on the records before them",
            "keep the fields themselves, and work it out in END; or assign it to a variable first, for every record"));
  }

  /** A part works out the values before the subscripts, and one thread may do the opposite. */
  private void requireOneOrderOfKeys(Feed feed, List<Expression> operands, Span span) {
    int subscripts = Expressions.subscripts(feed.target()).size();
    boolean subscriptAdds = false;
    for (int i = 0; i < operands.size(); i++) {
      boolean adds = skipped.addsKey(operands.get(i));
      if (adds && subscriptAdds && i >= subscripts) {
        findings.refuse(
            new Obstacle(
                span,
                "both the subscript and the value may add a key to an array",
                "assign the subscript to a variable first"));
      }
      subscriptAdds |= adds && i < subscripts;
    }
  }
}
