package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.ExtensionFunction;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what keeps every task of a job from running the script's BEGIN to the same effect. */
final class RepeatedSetUp extends TreeWalker {
  private final ScriptFacts facts;
  private final Set<String> followed = new HashSet<>();
  private @Nullable Obstacle obstacle;

  private RepeatedSetUp(ScriptFacts facts) {
    this.facts = facts;
  }

  static @Nullable Obstacle obstacleIn(ScriptFacts facts) {
    RepeatedSetUp setUp = new RepeatedSetUp(facts);
    for (Rule rule : facts.parsed().script().rules()) {
      if (rule.kind() == Rule.Kind.BEGINFILE || rule.kind() == Rule.Kind.ENDFILE) {
        return new Obstacle(
            rule.span(),
            "no task has a whole file for " + rule.kind(),
            "keep results by FILENAME, and print them in END");
      }
      if (rule.kind() == Rule.Kind.BEGIN) {
        setUp.walk(rule);
      }
    }
    return setUp.obstacle;
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Print print
        && print.destination() != null
        && !print.destination().name().span().text().matches("\"/dev/std(out|err)\"")) {
      refuse(statement.span(), "print to a file or a command", "print it in END");
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Call call) {
      follow(call);
    } else if (expression instanceof Expression.Getline getline
        && (getline.source() == null || getline.source().kind() != Redirect.Kind.FILE)) {
      refuse(
          getline.span(),
          "read the input or a command",
          "read a file that the job ships, or use --header");
    } else if (expression instanceof Expression.IndirectCall
        || (expression instanceof Expression.BuiltinCall call && variesOrActs(call))) {
      refuse(
          expression.span(), "make this call, with a result of its own", "pass the value with -v");
    }
    super.walk(expression);
  }

  private void follow(Expression.Call call) {
    FunctionDefinition function = facts.functions().get(call.function().text());
    if (function != null && followed.add(call.function().text())) {
      walk(function);
    } else if (facts.names().loadedFunctions().get(call.function().text())
        == ExtensionFunction.GETTIMEOFDAY) {
      refuse(call.span(), "read its own clock", "pass the value with -v");
    }
  }

  private static boolean variesOrActs(Expression.BuiltinCall call) {
    return switch (call.function()) {
      case SYSTEM, SYSTIME -> true;
      case SRAND -> call.arguments().isEmpty();
      case STRFTIME -> call.arguments().size() < 2;
      default -> false;
    };
  }

  private void refuse(Span span, String action, String help) {
    if (obstacle == null) {
      obstacle = new Obstacle(span, "every task runs BEGIN, and each would " + action, help);
    }
  }
}
