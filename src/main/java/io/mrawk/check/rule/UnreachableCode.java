package io.mrawk.check.rule;

import static io.mrawk.check.analysis.CodeForms.leaves;

import io.mrawk.check.analysis.CodeForms;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.List;

/** A statement or rule that comes after one that always leaves. */
public final class UnreachableCode extends ScriptRule {
  private static final String CODE = "AWK2005";

  @Override
  protected void check() {
    for (Statement.Block block : subject.all(Statement.Block.class)) {
      sequence(block.statements());
    }
    for (Statement.Switch choice : subject.all(Statement.Switch.class)) {
      choice.cases().forEach(each -> sequence(each.body()));
    }
    List<Rule> rules = subject.script.rules(Rule.Kind.MAIN);
    for (Rule begin : subject.script.rules(Rule.Kind.BEGIN)) {
      if (!rules.isEmpty() && leaves(begin.body())) {
        reportDead(rules.get(0), "rule", begin);
      }
    }
    for (int i = 0; i + 1 < rules.size(); i++) {
      Rule rule = rules.get(i);
      if (CodeForms.alwaysHolds(rule.pattern()) && leaves(rule.body())) {
        reportDead(rules.get(i + 1), "rule", rule);
        return;
      }
    }
  }

  private void sequence(List<Statement> statements) {
    List<Statement> rest = Lists.fromFirst(statements, CodeForms::leaves);
    rest.stream()
        .skip(1)
        .filter(each -> !isHarmless(each, rest.get(0)))
        .findFirst()
        .ifPresent(dead -> reportDead(dead, "statement", rest.get(0)));
  }

  /** A stray semicolon, or what habit puts at the end of every case or function. */
  private static boolean isHarmless(Statement statement, Statement cause) {
    return (statement instanceof Statement.Block block && block.statements().isEmpty())
        || (statement instanceof Statement.Return && CodeForms.isEndless(cause))
        || (statement instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.BREAK);
  }

  private void reportDead(SyntaxNode dead, String noun, SyntaxNode cause) {
    String help =
        "the %s on line %s never goes on to it; reorder them or remove one"
            .formatted(noun, cause.span().line());
    warn(dead, CODE, "this " + noun + " can never run", help);
  }
}
