package io.mrawk.analysis;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds statements that stand where they can have no meaning. */
final class Placement extends TreeWalker {
  private final List<Problem> problems;

  /** Null within a function, which any kind of rule may call. */
  private Rule.@Nullable Kind phase;

  private int loops;
  private int switches;

  Placement(List<Problem> problems) {
    this.problems = problems;
  }

  @Override
  public void walk(Rule rule) {
    phase = rule.kind();
    super.walk(rule);
  }

  @Override
  public void walk(FunctionDefinition function) {
    phase = null;
    super.walk(function);
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Jump jump) {
      jump(jump);
    } else if (statement instanceof Statement.Return && phase != null) {
      refuse(statement.span(), "'return' is outside any function", "use 'next' or 'exit'");
    }
    int isLoop =
        statement instanceof Statement.Loop || statement instanceof Statement.ForIn ? 1 : 0;
    int isSwitch = statement instanceof Statement.Switch ? 1 : 0;
    loops += isLoop;
    switches += isSwitch;
    super.walk(statement);
    loops -= isLoop;
    switches -= isSwitch;
  }

  private void jump(Statement.Jump jump) {
    Statement.JumpKind kind = jump.kind();
    String word = "'" + jump.span().text() + "'";
    if (kind == Statement.JumpKind.BREAK || kind == Statement.JumpKind.CONTINUE) {
      if (loops == 0 && (switches == 0 || kind == Statement.JumpKind.CONTINUE)) {
        refuse(jump.span(), word + " is outside any loop", "to skip a record, use 'next'");
      }
    } else if (phase != null
        && phase != Rule.Kind.MAIN
        && !(phase == Rule.Kind.BEGINFILE && kind == Statement.JumpKind.NEXTFILE)) {
      refuse(
          jump.span(),
          word + " cannot be used in " + phase + ", where no record is being read",
          "skip the rest of the action with 'if', or stop with 'exit'");
    }
  }

  @Override
  public void walk(Expression expression) {
    if ((phase == Rule.Kind.BEGINFILE || phase == Rule.Kind.ENDFILE)
        && expression instanceof Expression.Getline getline
        && getline.source() == null) {
      refuse(
          getline.span(),
          "'getline' cannot read the main input in " + phase,
          "read from a file or command, or move it to a main rule");
    }
    super.walk(expression);
  }

  private void refuse(Span span, String message, String help) {
    problems.add(Problem.error(span, ErrorCodes.MISPLACED, message, help));
  }
}
