package io.mrawk.check.rule;

import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
    subject.nodes.stream(Statement.class)
        .flatMap(statement -> loopOf(statement).stream())
        .filter(loop -> loop.counter.variable().global)
        .limit(ValueOrigins.MOST_STEPS)
        .forEach(this::sharedCounter);
    subject.nodes.of(Statement.Block.class).forEach(this::recursion);
  }

  /** A loop with the mention that sets or steps its counter. */
  private record Loop(Statement statement, VariableUse counter, Statement body) {
    /** {@code for (k in a)} sets k in each round, so only a later read in that round matters. */
    boolean needsCounterAfter(Call call) {
      return !(statement instanceof Statement.ForIn)
          || SyntaxNodes.in(body).stream(Statement.Block.class)
              .flatMap(
                  block ->
                      Lists.fromFirst(block.statements(), each -> each.span().encloses(call.span()))
                          .stream()
                          .skip(1))
              .anyMatch(
                  later ->
                      counter.variable().uses.stream()
                          .anyMatch(use -> use.reads() && later.span().encloses(use.span())));
    }
  }

  private Optional<Loop> loopOf(Statement statement) {
    if (statement instanceof Statement.For loop) {
      return Optional.ofNullable(loop.start())
          .flatMap(this::assignedBy)
          .map(counter -> new Loop(loop, counter, loop.body()));
    } else if (statement instanceof Statement.ForIn loop) {
      return Optional.of(new Loop(loop, subject.variables.useAt(loop.variable()), loop.body()));
    } else if (statement instanceof Statement.While loop) {
      Set<ScriptVariable> tested =
          mentions(SyntaxNodes.in(loop.condition()))
              .map(VariableUse::variable)
              .collect(Collectors.toSet());
      return mentions(SyntaxNodes.in(loop))
          .filter(
              use ->
                  use.action() == VariableUse.Action.COUNT
                      && use.setBefore()
                      && tested.contains(use.variable()))
          .findFirst()
          .map(counter -> new Loop(loop, counter, loop.body()));
    }
    return Optional.empty();
  }

  private void sharedCounter(Loop outer) {
    ScriptVariable counter = outer.counter.variable();
    String harm = "it changes the counter of the loop on line " + outer.counter.span().line();
    for (Call call : callsThatGoOn(outer.body)) {
      if (outer.needsCounterAfter(call)) {
        subject.calls.reached(call, Statement.class).stream()
            .flatMap(statement -> loopOf(statement).stream())
            .map(Loop::counter)
            .filter(inner -> inner.variable() == counter && isWorkingVariable(inner))
            .forEach(inner -> reportOnce(inner, harm));
      }
    }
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
    for (int i = 0; i < Math.min(statements.size(), ValueOrigins.MOST_STEPS); i++) {
      List<Statement> rest = statements.subList(i + 1, statements.size());
      assignedBy(statements.get(i))
          .filter(write -> write.variable().global && write.variable().writes().size() == 1)
          .filter(write -> isWorkingVariable(write) && isOverwritten(write, rest))
          .ifPresent(write -> reportOnce(write, "a recursive call overwrites it"));
    }
  }

  private boolean isOverwritten(VariableUse write, List<Statement> rest) {
    if (subject.texts.constant(write.node()).isPresent()) {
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
        .flatMap(call -> subject.calls.reached(call, Expression.Variable.class).stream())
        .anyMatch(mention -> mention.span().equals(write.span()));
  }

  /** The calls in a statement, except those on a way out of it. */
  private static List<Call> callsThatGoOn(Statement statement) {
    SyntaxNodes nodes = SyntaxNodes.in(statement);
    List<Call> calls = new ArrayList<>(nodes.of(Call.class));
    if (!calls.isEmpty()) {
      nodes.stream(Statement.class)
          .filter(
              each ->
                  ExpressionForms.leaves(each)
                      && !ExpressionForms.hasJump(each, Statement.JumpKind.CONTINUE))
          .forEach(exit -> calls.removeIf(call -> exit.span().encloses(call.span())));
    }
    return calls;
  }

  private Optional<VariableUse> assignedBy(Statement statement) {
    return statement instanceof Statement.Evaluate only
            && only.expression() instanceof Assignment assignment
            && assignment.target() instanceof Expression.Variable target
            && !subject.variables.of(target).isSpecial()
        ? Optional.of(subject.variables.useAt(target))
        : Optional.empty();
  }

  private Stream<VariableUse> mentions(SyntaxNodes nodes) {
    return nodes.stream(Expression.Variable.class).map(subject.variables::useAt);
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
    report.accept(
        Problem.warning(use.span(), CODE, message, "add it to the end of the parameter list")
            .withFix(new Span(last.source(), at, at), addition));
  }
}
