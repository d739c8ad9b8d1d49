package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Not;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A main rule's pattern or an {@code if}, with what it chooses between.
 *
 * @param otherwise what runs for the records that the condition does not take
 */
public record Guard(Expression condition, Statement body, List<Statement> otherwise) {
  public static List<Guard> in(CheckedScript subject) {
    List<Guard> guards = new ArrayList<>();
    List<Rule> rules = subject.rules(Rule.Kind.MAIN);
    List<Statement> actions = rules.stream().map(Guard::action).toList();
    for (int i = 0; i < rules.size(); i++) {
      Expression pattern = rules.get(i).pattern();
      if (pattern != null) {
        guards.add(new Guard(pattern, actions.get(i), actions.subList(i + 1, actions.size())));
      }
    }
    Map<Span, List<Statement>> following = new HashMap<>();
    for (Statement.Block block : subject.nodes.of(Statement.Block.class)) {
      List<Statement> all = block.statements();
      for (int i = 0; i < all.size(); i++) {
        following.put(all.get(i).span(), all.subList(i + 1, all.size()));
      }
    }
    for (Statement.If choice : subject.nodes.of(Statement.If.class)) {
      add(choice, following.getOrDefault(choice.span(), List.of()), guards);
    }
    return guards;
  }

  /** What runs when one of the condition's comparisons finds its two sides different. */
  public List<Statement> onDifference(Comparison test) {
    long negations =
        SyntaxNodes.in(condition).stream(Not.class)
            .filter(not -> not.span().encloses(test.span()))
            .count();
    boolean taken = (test.relation() == Relation.NOT_EQUAL) == (negations % 2 == 0);
    return (taken ? List.of(body) : otherwise)
        .stream().flatMap(each -> each.statements().stream()).toList();
  }

  private static Statement action(Rule rule) {
    return rule.action() != null ? rule.action() : new Statement.Block(rule.span(), List.of());
  }

  private static void add(Statement.If choice, List<Statement> following, List<Guard> guards) {
    List<Statement> bodies = new ArrayList<>();
    choice.branches().forEach(branch -> bodies.add(branch.body()));
    if (choice.otherwise() != null) {
      bodies.add(choice.otherwise());
    }
    for (int i = 0; i < choice.branches().size(); i++) {
      List<Statement> rest =
          i + 1 < bodies.size() ? bodies.subList(i + 1, bodies.size()) : following;
      guards.add(new Guard(choice.branches().get(i).condition(), bodies.get(i), rest));
    }
  }
}
