package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.analysis.KeyTest;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reducer that prints each group when the next one starts, and never prints the last. */
public final class LastGroup extends ScriptRule {
  private static final String CODE = "AWK3008";

  /** A reducer groups by few keys, and each test is followed through the rest of the script. */
  private static final int MOST_TESTS = 20;

  private int tests;
  private boolean isReported;

  @Override
  protected void check() {
    if (!subject.plays(Phase.REDUCE, Phase.COMBINE)) {
      return;
    }
    List<Rule> rules = subject.script.rules(Rule.Kind.MAIN);
    List<Statement> actions = rules.stream().map(Rule::body).toList();
    for (int i = 0; i < rules.size(); i++) {
      checkChoice(rules.get(i).pattern(), actions.get(i), actions.subList(i + 1, actions.size()));
    }
    Map<Span, List<Statement>> following = new HashMap<>();
    for (Statement statement : subject.all(Statement.class)) {
      List<Statement> all =
          statement instanceof Statement.Block ? statement.statements() : List.of();
      for (int i = 0; i < all.size(); i++) {
        following.put(all.get(i).span(), all.subList(i + 1, all.size()));
      }
      if (statement instanceof Statement.If choice) {
        checkBranches(choice, following.getOrDefault(choice.span(), List.of()));
      }
    }
  }

  private void checkBranches(Statement.If choice, List<Statement> following) {
    List<Statement> bodies =
        choice.parts().stream()
            .filter(Statement.class::isInstance)
            .map(Statement.class::cast)
            .toList();
    for (int i = 0; i < choice.branches().size(); i++) {
      List<Statement> rest =
          i + 1 < bodies.size() ? bodies.subList(i + 1, bodies.size()) : following;
      checkChoice(choice.branches().get(i).condition(), bodies.get(i), rest);
    }
  }

  /** {@code otherwise} is what runs for the records that the condition does not take. */
  private void checkChoice(
      @Nullable Expression condition, Statement body, List<Statement> otherwise) {
    if (condition == null) {
      return;
    }
    for (Expression.Comparison comparison : condition.find(Expression.Comparison.class).toList()) {
      KeyTest test = isReported ? null : KeyTest.of(comparison, subject).orElse(null);
      long negations =
          condition.find(Expression.Not.class).filter(not -> not.encloses(comparison)).count();
      boolean takesNewKey = (comparison.relation() == Relation.NOT_EQUAL) == (negations % 2 == 0);
      if (test != null
          && ++tests <= MOST_TESTS
          && losesLastGroup(takesNewKey ? List.of(body) : otherwise, test)) {
        isReported = true;
        String message =
            "each group is printed when the next one starts, so the last is never printed";
        String help = "print it in an END rule too, as in 'END { if (NR) print ... }'";
        warn(comparison, CODE, message, help);
      }
    }
  }

  private boolean losesLastGroup(List<Statement> onNewKey, KeyTest test) {
    Set<ScriptVariable> group = new HashSet<>();
    onNewKey.stream()
        .flatMap(each -> each.statements().stream())
        .limit(CheckedScript.MOST_STEPS)
        .filter(statement -> printsState(statement, test))
        .forEach(statement -> group.addAll(carriedInto(statement)));
    if (group.isEmpty()) {
      return false;
    }
    Statement ending = ending(test.comparison().span());
    return reached(ending, Statement.Print.class).allMatch(subject::isLog)
        || reached(ending, Expression.Variable.class)
            .noneMatch(mention -> group.contains(variables.of(mention)));
  }

  /** Whether it prints variables, and nothing of the current record. */
  private boolean printsState(Statement statement, KeyTest test) {
    return reached(statement, Statement.Print.class)
        .filter(print -> !subject.isLog(print))
        .filter(print -> !print.has(Expression.Field.class))
        .filter(
            print -> print.find(Expression.Variable.class).noneMatch(each -> isNewKey(each, test)))
        .anyMatch(print -> print.find(Expression.Variable.class).anyMatch(this::varies));
  }

  private boolean isNewKey(Expression.Variable mention, KeyTest test) {
    return variables.of(mention).global
        && (mention.name().equals(CodeForms.core(test.key()).text())
            || (mention.name().equals(test.previous().name())
                && variables.useAt(mention).setBefore()));
  }

  private boolean varies(Expression.Variable mention) {
    return !variables.of(mention).isSpecial() && texts.constant(mention).isEmpty();
  }

  /** The variables whose values a statement gets from earlier records, as they are set after it. */
  private List<ScriptVariable> carriedInto(Statement statement) {
    return usesReached(statement)
        .filter(use -> use.reads() && !use.setBefore() && varies(use.node()))
        .map(VariableUse::variable)
        .distinct()
        .filter(variable -> variable.global && isSetAfter(variable, statement))
        .toList();
  }

  private boolean isSetAfter(ScriptVariable variable, Statement statement) {
    return variable.writes().stream()
        .anyMatch(write -> subject.comesAfter(write, statement.span()));
  }

  /** What runs once the input has ended: END, and all of BEGIN that follows a loop over getline. */
  private Statement ending(Span test) {
    List<Statement> statements = new ArrayList<>();
    for (Rule rule : subject.script.rules()) {
      List<Statement> action = rule.body().statements();
      if (rule.kind() == Rule.Kind.END || rule.kind() == Rule.Kind.ENDFILE) {
        statements.addAll(action);
      } else if (rule.kind() == Rule.Kind.BEGIN) {
        Lists.fromFirst(action, this::readsInput).stream()
            .filter(each -> !each.span().encloses(test))
            .forEach(statements::add);
      }
    }
    return new Statement.Block(test, statements);
  }

  private boolean readsInput(Statement statement) {
    return reached(statement, Expression.Getline.class).findAny().isPresent();
  }
}
