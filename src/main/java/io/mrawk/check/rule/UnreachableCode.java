package io.mrawk.check.rule;

import static io.mrawk.check.analysis.ExpressionForms.leaves;

import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;

/** A statement or rule that comes after one that always leaves. */
public final class UnreachableCode extends ScriptRule {
  private static final String CODE = "AWK2005";

  @Override
  protected void check() {
    for (Statement.Block block : subject.nodes.of(Statement.Block.class)) {
      sequence(block.statements());
    }
    for (Statement.Switch choice : subject.nodes.of(Statement.Switch.class)) {
      choice.cases().forEach(each -> sequence(each.body()));
    }
    List<Rule> rules = subject.rules(Rule.Kind.MAIN);
    for (Rule begin : subject.rules(Rule.Kind.BEGIN)) {
      if (!rules.isEmpty() && begin.action() != null && leaves(begin.action())) {
        reportDead(rules.get(0).span(), "rule", begin.span());
      }
    }
    for (int i = 0; i + 1 < rules.size(); i++) {
      Rule rule = rules.get(i);
      if (ExpressionForms.alwaysHolds(rule.pattern())
          && rule.action() != null
          && leaves(rule.action())) {
        reportDead(rules.get(i + 1).span(), "rule", rule.span());
        return;
      }
    }
  }

  private void sequence(List<Statement> statements) {
    List<Statement> rest = Lists.fromFirst(statements, ExpressionForms::leaves);
    rest.stream()
        .skip(1)
        .filter(each -> !isHarmless(each, rest.get(0)))
        .findFirst()
        .ifPresent(dead -> reportDead(dead.span(), "statement", rest.get(0).span()));
  }

  /** A stray semicolon, or what habit puts at the end of every case or function. */
  private static boolean isHarmless(Statement statement, Statement cause) {
    return (statement instanceof Statement.Block block && block.statements().isEmpty())
        || (statement instanceof Statement.Return && ExpressionForms.endlessBody(cause).isPresent())
        || (statement instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.BREAK);
  }

  private void reportDead(Span dead, String noun, Span cause) {
    String help =
        "the %s on line %s never goes on to it; reorder them or remove one"
            .formatted(noun, cause.line());
    warn(dead, CODE, "this " + noun + " can never run", help);
  }
}
