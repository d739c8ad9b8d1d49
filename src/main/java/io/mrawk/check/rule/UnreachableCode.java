package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.function.Consumer;

/** A statement or rule that comes after one that always leaves. */
public final class UnreachableCode implements ScriptRule {
  private static final String CODE = "AWK2005";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    for (Statement.Block block : subject.nodes.of(Statement.Block.class)) {
      sequence(block.statements(), report);
    }
    for (Statement.Switch choice : subject.nodes.of(Statement.Switch.class)) {
      choice.cases().forEach(each -> sequence(each.body(), report));
    }
    List<Rule> rules = subject.rules(Rule.Kind.MAIN);
    for (Rule begin : subject.rules(Rule.Kind.BEGIN)) {
      if (!rules.isEmpty() && begin.action() != null && leaves(begin.action())) {
        report.accept(problem(rules.get(0).span(), "rule", begin.span()));
      }
    }
    for (int i = 0; i + 1 < rules.size(); i++) {
      Rule rule = rules.get(i);
      if (ExpressionForms.alwaysHolds(rule.pattern())
          && rule.action() != null
          && leaves(rule.action())) {
        report.accept(problem(rules.get(i + 1).span(), "rule", rule.span()));
        return;
      }
    }
  }

  private static void sequence(List<Statement> statements, Consumer<Problem> report) {
    List<Statement> rest = Lists.fromFirst(statements, each -> leaves(each));
    rest.stream()
        .skip(1)
        .filter(each -> !isHarmless(each, rest.get(0)))
        .findFirst()
        .ifPresent(dead -> report.accept(problem(dead.span(), "statement", rest.get(0).span())));
  }

  /** A stray semicolon, or what habit puts at the end of every case or function. */
  private static boolean isHarmless(Statement statement, Statement cause) {
    return (statement instanceof Statement.Block block && block.statements().isEmpty())
        || (statement instanceof Statement.Return && ExpressionForms.endlessBody(cause).isPresent())
        || (statement instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.BREAK);
  }

  /** Whether control can never go on to the next statement. */
  public static boolean leaves(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().anyMatch(UnreachableCode::leaves);
    }
    if (statement instanceof Statement.If choice) {
      return choice.otherwise() != null
          && leaves(choice.otherwise())
          && choice.branches().stream().allMatch(branch -> leaves(branch.body()));
    }
    return ExpressionForms.endlessBody(statement).filter(body -> !hasBreak(body)).isPresent()
        || statement instanceof Statement.Jump
        || statement instanceof Statement.Exit
        || statement instanceof Statement.Return;
  }

  private static boolean hasBreak(Statement body) {
    return SyntaxNodes.in(body).of(Statement.Jump.class).stream()
        .anyMatch(jump -> jump.kind() == Statement.JumpKind.BREAK);
  }

  private static Problem problem(Span dead, String noun, Span cause) {
    return Problem.warning(
        dead,
        CODE,
        "this " + noun + " can never run",
        "the "
            + noun
            + " on line "
            + cause.line()
            + " never goes on to it; reorder them or remove one");
  }
}
