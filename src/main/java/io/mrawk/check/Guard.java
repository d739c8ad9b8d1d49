package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * A pattern, or an {@code if} directly in a main rule, with what it chooses between.
 *
 * @param otherwise what runs for the records that the condition does not take
 */
record Guard(Expression condition, Statement body, List<Statement> otherwise) {
  static List<Guard> ofMainRules(Subject subject) {
    List<Guard> guards = new ArrayList<>();
    List<Rule> rules = subject.rules(Rule.Kind.MAIN);
    List<Statement> actions = rules.stream().map(Guard::action).toList();
    for (int i = 0; i < rules.size(); i++) {
      Expression pattern = rules.get(i).pattern();
      if (pattern != null) {
        guards.add(new Guard(pattern, actions.get(i), actions.subList(i + 1, actions.size())));
      }
      List<Statement> statements = ((Statement.Block) actions.get(i)).statements();
      for (int j = 0; j < statements.size(); j++) {
        if (statements.get(j) instanceof Statement.If choice) {
          add(choice, statements.subList(j + 1, statements.size()), guards);
        }
      }
    }
    return guards;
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
