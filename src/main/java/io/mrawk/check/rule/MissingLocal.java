package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A function's working variable that is global, and so overwrites a value that its caller still
 * needs. Working programs are full of such globals that do no harm, and those are left alone.
 */
public final class MissingLocal extends ScriptRule {
  private static final String CODE = "AWK2002";

  private final Set<Span> reported = new HashSet<>();

  @Override
  protected void check() {
    // Each loop is followed through its calls, which a generated script has too many for.
    find(Statement.class)
        .filter(loop -> counterOf(loop).filter(counter -> counter.variable().global).isPresent())
        .limit(CheckedScript.MOST_STEPS)
        .forEach(this::sharedCounter);
    find(Statement.Block.class).forEach(this::recursion);
  }

  /** The mention that sets or steps the counter of a loop. */
  private Optional<VariableUse> counterOf(Statement statement) {
    if (statement instanceof Statement.For loop) {
      return Optional.ofNullable(loop.start()).flatMap(this::assignedBy);
    } else if (statement instanceof Statement.ForIn loop) {
      return Optional.of(variables.useAt(loop.variable()));
    } else if (statement instanceof Statement.While loop) {
      List<ScriptVariable> tested = mentions(loop.condition()).map(VariableUse::variable).toList();
      return mentions(loop)
          .filter(use -> use.action() == VariableUse.Action.COUNT && use.setBefore())
          .filter(use -> tested.contains(use.variable()))
          .findFirst();
    }
    return Optional.empty();
  }

  private void sharedCounter(Statement loop) {
    VariableUse counter = counterOf(loop).orElseThrow();
    Statement body = (Statement) loop.parts().get(loop.parts().size() - 1);
    String harm = "it changes the counter of the loop on line " + counter.span().line();
    for (Call call : callsThatGoOn(body)) {
      // A loop over keys sets its variable in each round, so only a later read in that round
      // matters.
      if (!(loop instanceof Statement.ForIn) || isReadAfter(call, counter.variable(), body)) {
        reached(call, Statement.class)
            .flatMap(statement -> counterOf(statement).stream())
            .filter(inner -> inner.variable() == counter.variable() && isWorkingVariable(inner))
            .forEach(inner -> reportOnce(inner, harm));
      }
    }
  }

  private boolean isReadAfter(Call call, ScriptVariable variable, Statement body) {
    return body.find(Statement.Block.class)
        .map(block -> Lists.fromFirst(block.statements(), each -> each.encloses(call)))
        .flatMap(rest -> rest.stream().skip(1))
        .flatMap(this::mentions)
        .anyMatch(use -> use.variable() == variable && use.reads());
  }

  /** Whether the function sets the variable before each read, and returns. */
  private static boolean isWorkingVariable(VariableUse use) {
    FunctionDefinition function = use.function();
    return function != null
        && function.body().statements().stream().noneMatch(Statement.Exit.class::isInstance)
        && use.variable().uses.stream()
            .filter(other -> function.span().encloses(other.span()))
            .allMatch(other -> !other.reads() || other.setBefore());
  }

  /** A variable that is set, then a call that comes back to set it again, and then a read. */
  private void recursion(Statement.Block block) {
    List<Statement> statements = block.statements();
    for (int i = 0; i < Math.min(statements.size(), CheckedScript.MOST_STEPS); i++) {
      List<Statement> rest = statements.subList(i + 1, statements.size());
      assignedBy(statements.get(i))
          .filter(write -> write.variable().global && write.variable().writes().size() == 1)
          .filter(write -> isWorkingVariable(write) && isOverwritten(write, rest))
          .ifPresent(write -> reportOnce(write, "a recursive call overwrites it"));
    }
  }

  private boolean isOverwritten(VariableUse write, List<Statement> rest) {
    if (texts.constant(write.node()).isPresent()) {
      return false;
    }
    int lastRead =
        write.variable().uses.stream()
            .filter(use -> rest.stream().anyMatch(each -> each.span().encloses(use.span())))
            .mapToInt(use -> use.span().start())
            .max()
            .orElse(-1);
    return rest.stream()
        .filter(statement -> statement.span().end() <= lastRead)
        .flatMap(statement -> callsThatGoOn(statement).stream())
        .flatMap(call -> reached(call, Expression.Variable.class))
        .anyMatch(mention -> mention.span().equals(write.span()));
  }

  /** The calls in a statement, except those on a way out of it. */
  private static List<Call> callsThatGoOn(Statement statement) {
    List<Call> calls = new ArrayList<>(statement.find(Call.class).toList());
    if (!calls.isEmpty()) {
      statement
          .find(Statement.class)
          .filter(CodeForms::leaves)
          .filter(exit -> !CodeForms.hasJump(exit, Statement.JumpKind.CONTINUE))
          .forEach(exit -> calls.removeIf(exit::encloses));
    }
    return calls;
  }

  private Optional<VariableUse> assignedBy(Statement statement) {
    return statement instanceof Statement.Evaluate only
            && only.expression() instanceof Expression.Assignment assignment
            && assignment.target() instanceof Expression.Variable target
            && !variables.of(target).isSpecial()
        ? Optional.of(variables.useAt(target))
        : Optional.empty();
  }

  private Stream<VariableUse> mentions(SyntaxNode code) {
    return code.find(Expression.Variable.class).map(variables::useAt);
  }

  private void reportOnce(VariableUse use, String harm) {
    if (!reported.add(use.span())) {
      return;
    }
    FunctionDefinition function = Objects.requireNonNull(use.function());
    String name = use.node().name();
    List<Name> parameters = function.parameters();
    Span last =
        parameters.isEmpty()
            ? function.name().span()
            : parameters.get(parameters.size() - 1).span();
    int at = last.end();
    if (parameters.isEmpty()) {
      at += last.gapBefore(function.body().span()).text().indexOf('(') + 1;
    }
    // By custom several spaces separate the locals from the true parameters.
    boolean hasGap = function.name().span().through(last).text().contains("  ");
    String addition = (parameters.isEmpty() ? "" : ",") + (hasGap ? " " : "    ") + name;
    String message =
        "'%s' is not a local of '%s', so %s".formatted(name, function.name().text(), harm);
    String help = "add it to the end of the parameter list";
    warn(use.node(), CODE, message, help, new Span(last.source(), at, at), addition);
  }
}
