package io.mrawk.analysis;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds statements that stand where they can have no meaning.
 *
 * @param phase null within a function, which any kind of rule may call
 */
record Placement(List<Problem> problems, Rule.@Nullable Kind phase) {
  void check(SyntaxNode node, boolean isInLoop, boolean isInSwitch) {
    if (node instanceof Statement.Jump jump) {
      jump(jump, isInLoop || (isInSwitch && jump.kind() == Statement.JumpKind.BREAK));
    } else if (node instanceof Statement.Return && phase != null) {
      refuse(node, "'return' is outside any function", "use 'next' or 'exit'");
    } else if ((phase == Rule.Kind.BEGINFILE || phase == Rule.Kind.ENDFILE)
        && node instanceof Expression.Getline getline
        && getline.source() == null) {
      String help = "read from a file or command, or move it to a main rule";
      refuse(node, "'getline' cannot read the main input in " + phase, help);
    }
    boolean isLoop = node instanceof Statement.Loop || node instanceof Statement.ForIn;
    for (SyntaxNode part : node.parts()) {
      check(part, isInLoop || isLoop, isInSwitch || node instanceof Statement.Switch);
    }
  }

  private void jump(Statement.Jump jump, boolean hasLoop) {
    Statement.JumpKind kind = jump.kind();
    String word = "'" + jump.text() + "'";
    if (kind == Statement.JumpKind.BREAK || kind == Statement.JumpKind.CONTINUE) {
      if (!hasLoop) {
        refuse(jump, word + " is outside any loop", "to skip a record, use 'next'");
      }
    } else if (phase != null
        && phase != Rule.Kind.MAIN
        && !(phase == Rule.Kind.BEGINFILE && kind == Statement.JumpKind.NEXTFILE)) {
      String help = "skip the rest of the action with 'if', or stop with 'exit'";
      refuse(jump, word + " cannot be used in " + phase + ", where no record is being read", help);
    }
  }

  private void refuse(SyntaxNode node, String message, String help) {
    problems.add(Problem.error(node.span(), ErrorCodes.MISPLACED, message, help));
  }
}
