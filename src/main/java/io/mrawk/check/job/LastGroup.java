package io.mrawk.check.job;

import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.check.analysis.Guard;
import io.mrawk.check.analysis.KeyTest;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A reducer that prints each group when the next one starts, and never prints the last. */
public final class LastGroup extends ScriptRule {
  private static final String CODE = "AWK3008";

  /** A reducer groups by few keys, and each test is followed through the rest of the script. */
  private static final int MOST_TESTS = 20;

  @Override
  protected void check() {
    if (!subject.plays(Phase.REDUCE, Phase.COMBINE)) {
      return;
    }
    int tests = 0;
    for (Guard guard : Guard.in(subject)) {
      for (KeyTest test : KeyTest.in(guard.condition(), subject)) {
        if (++tests <= MOST_TESTS && losesLastGroup(guard, test)) {
          warn(
              test.comparison().span(),
              CODE,
              "each group is printed when the next one starts, so the last is never printed",
              "print it in an END rule too, as in 'END { if (NR) print ... }'");
          return;
        }
      }
    }
  }

  private boolean losesLastGroup(Guard guard, KeyTest test) {
    Set<ScriptVariable> group = new HashSet<>();
    guard.onDifference(test.comparison()).stream()
        .limit(ValueOrigins.MOST_STEPS)
        .filter(statement -> printsState(statement, test))
        .forEach(statement -> group.addAll(carriedInto(statement)));
    if (group.isEmpty()) {
      return false;
    }
    Statement ending = ending(test.comparison().span());
    return subject.calls.reached(ending, Statement.Print.class).stream().allMatch(subject::isLog)
        || subject.calls.reached(ending, Expression.Variable.class).stream()
            .noneMatch(mention -> group.contains(subject.variables.of(mention)));
  }

  /** Whether it prints variables, and nothing of the current record. */
  private boolean printsState(Statement statement, KeyTest test) {
    return subject.calls.reached(statement, Statement.Print.class).stream()
        .filter(print -> !subject.isLog(print))
        .map(SyntaxNodes::in)
        .filter(print -> print.of(Field.class).isEmpty())
        .map(print -> print.of(Expression.Variable.class))
        .anyMatch(
            mentions ->
                mentions.stream().noneMatch(mention -> isNewKey(mention, test))
                    && mentions.stream().anyMatch(this::varies));
  }

  private boolean isNewKey(Expression.Variable mention, KeyTest test) {
    return subject.variables.of(mention).global
        && (mention.name().equals(ExpressionForms.core(test.key()).text())
            || (mention.name().equals(test.previous().name())
                && subject.variables.useAt(mention).setBefore()));
  }

  private boolean varies(Expression.Variable mention) {
    return !subject.variables.of(mention).isSpecial() && subject.texts.constant(mention).isEmpty();
  }

  /** The variables whose values a statement gets from earlier records, as they are set after it. */
  private List<ScriptVariable> carriedInto(Statement statement) {
    return subject.calls.reached(statement, Expression.Variable.class).stream()
        .filter(this::varies)
        .map(subject.variables::useAt)
        .filter(use -> use.reads() && !use.setBefore())
        .map(VariableUse::variable)
        .distinct()
        .filter(variable -> variable.global)
        .filter(
            variable ->
                variable.writes().stream()
                    .anyMatch(write -> subject.comesAfter(write, statement.span())))
        .toList();
  }

  /** What runs once the input has ended: END, and all of BEGIN that follows a loop over getline. */
  private Statement ending(Span test) {
    List<Statement> statements = new ArrayList<>();
    for (Rule rule : subject.script.rules()) {
      List<Statement> action = rule.action() == null ? List.of() : rule.action().statements();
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
    return !subject.calls.reached(statement, Getline.class).isEmpty();
  }
}
