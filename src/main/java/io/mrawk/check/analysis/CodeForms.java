package io.mrawk.check.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises the small forms that several rules look for. */
public final class CodeForms {
  private CodeForms() {}

  /** The expression without the parentheses or the empty string that may be around it. */
  public static Expression core(Expression expression) {
    if (expression.bare() instanceof Expression.Concatenation joined) {
      List<Expression> parts =
          joined.parts().stream()
              .filter(part -> !(part instanceof StringLiteral text && text.value().isEmpty()))
              .toList();
      return parts.size() == 1 ? core(parts.get(0)) : joined;
    }
    return expression.bare();
  }

  /** Whether a condition is left out or is a constant that holds. */
  public static boolean alwaysHolds(@Nullable Expression condition) {
    return condition == null
        || (condition.bare() instanceof Expression.NumberLiteral number && number.value() != 0);
  }

  /** Whether it is a loop that no condition ends. */
  public static boolean isEndless(Statement statement) {
    return statement instanceof Statement.Loop loop && alwaysHolds(loop.condition());
  }

  /** Whether control can never go on to the next statement. */
  public static boolean leaves(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().anyMatch(CodeForms::leaves);
    }
    if (statement instanceof Statement.If choice) {
      return choice.otherwise() != null
          && leaves(choice.otherwise())
          && choice.branches().stream().allMatch(branch -> leaves(branch.body()));
    }
    return (isEndless(statement) && !hasJump(statement, Statement.JumpKind.BREAK))
        || statement instanceof Statement.Jump
        || statement instanceof Statement.Exit
        || statement instanceof Statement.Return;
  }

  public static boolean hasJump(Statement body, Statement.JumpKind kind) {
    return body.find(Statement.Jump.class).anyMatch(jump -> jump.kind() == kind);
  }

  /** Whether an origin gives text that counts as a number when it looks like one. */
  public static boolean isInput(Expression origin) {
    return origin instanceof Field || origin instanceof Getline || origin.isCallOf(Builtin.SPLIT);
  }

  /** Whether it compares NR with FNR. */
  public static boolean testsFirstFile(Expression test) {
    return test instanceof Expression.Comparison
        && Stream.of("NR", "FNR")
            .allMatch(name -> test.operands().stream().anyMatch(side -> side.isVariable(name)));
  }
}
