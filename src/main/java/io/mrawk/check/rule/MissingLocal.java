package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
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
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A function's working variable that is global, and so overwrites a value that its caller still
 * needs. Working programs are full of such globals that do no harm, and those are left alone.
 */
public final class MissingLocal implements ScriptRule {
  private static final String CODE = "AWK2002";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Set<Span> reported = new HashSet<>();
    Consumer<Problem> once =
        problem -> {
          if (reported.add(problem.span())) {
            report.accept(problem);
          }
        };
    // Each loop is followed through its calls, which a generated script has too many for.
    subject.nodes.of(Statement.class).stream()
        .flatMap(statement -> Loop.of(statement, subject).stream())
        .filter(loop -> loop.counter.variable().global)
        .limit(ValueOrigins.MOST_STEPS)
        .forEach(loop -> sharedCounter(loop, subject, once));
    subject.nodes.of(Statement.Block.class).forEach(block -> recursion(block, subject, once));
  }

  /** A loop with the mention that sets or steps its counter. */
  private record Loop(Statement statement, VariableUse counter, Statement body) {
    static Optional<Loop> of(Statement statement, CheckedScript subject) {
      if (statement instanceof Statement.For loop) {
        return Optional.ofNullable(loop.start())
            .flatMap(start -> assignedBy(start, subject))
            .map(counter -> new Loop(loop, counter, loop.body()));
      } else if (statement instanceof Statement.ForIn loop) {
        return mentions(SyntaxNodes.in(loop.variable()), subject)
            .findFirst()
            .map(counter -> new Loop(loop, counter, loop.body()));
      } else if (statement instanceof Statement.While loop) {
        Set<ScriptVariable> tested =
            mentions(SyntaxNodes.in(loop.condition()), subject)
                .map(VariableUse::variable)
                .collect(Collectors.toSet());
        return mentions(SyntaxNodes.in(loop), subject)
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

    /**
     * Each round of {@code for (k in a)} sets k afresh, so only the rest of that round can suffer.
     */
    boolean needsCounterAfter(Call call) {
      return !(statement instanceof Statement.ForIn)
          || SyntaxNodes.in(body).of(Statement.Block.class).stream()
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

  private static void sharedCounter(Loop outer, CheckedScript subject, Consumer<Problem> report) {
    ScriptVariable counter = outer.counter.variable();
    for (Call call : callsThatGoOn(outer.body)) {
      if (outer.needsCounterAfter(call)) {
        subject.calls.reached(call, Statement.class).stream()
            .flatMap(statement -> Loop.of(statement, subject).stream())
            .map(Loop::counter)
            .filter(inner -> inner.variable() == counter && isWorkingVariable(inner))
            .forEach(
                inner ->
                    report.accept(
                        problem(
                            inner,
                            "it changes the counter of the loop on line "
                                + outer.counter.span().line())));
      }
    }
  }

  /** Whether the function sets the variable before each read, and returns. */
  private static boolean isWorkingVariable(VariableUse use) {
    FunctionDefinition function = use.function();
    return function != null
        && ExpressionForms.statements(function.body()).stream()
            .noneMatch(Statement.Exit.class::isInstance)
        && use.variable().uses.stream()
            .filter(other -> function.span().encloses(other.span()))
            .allMatch(other -> !other.reads() || other.setBefore());
  }

  /** A variable that is set, then a call that comes back to set it again, and then a read. */
  private static void recursion(
      Statement.Block block, CheckedScript subject, Consumer<Problem> report) {
    List<Statement> statements = block.statements();
    for (int i = 0; i < Math.min(statements.size(), ValueOrigins.MOST_STEPS); i++) {
      List<Statement> rest = statements.subList(i + 1, statements.size());
      assignedBy(statements.get(i), subject)
          .filter(write -> write.variable().global && write.variable().writes().size() == 1)
          .filter(write -> isWorkingVariable(write) && isOverwritten(write, rest, subject))
          .ifPresent(write -> report.accept(problem(write, "a recursive call overwrites it")));
    }
  }

  private static boolean isOverwritten(
      VariableUse write, List<Statement> rest, CheckedScript subject) {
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
      nodes.of(Statement.class).stream()
          .filter(each -> UnreachableCode.leaves(each) && !continues(each))
          .forEach(exit -> calls.removeIf(call -> exit.span().encloses(call.span())));
    }
    return calls;
  }

  private static boolean continues(Statement statement) {
    return SyntaxNodes.in(statement).of(Statement.Jump.class).stream()
        .anyMatch(jump -> jump.kind() == Statement.JumpKind.CONTINUE);
  }

  private static Optional<VariableUse> assignedBy(Statement statement, CheckedScript subject) {
    return statement instanceof Statement.Evaluate only
            && only.expression() instanceof Assignment assignment
            && assignment.target() instanceof Expression.Variable target
            && !subject.variables.of(target).isSpecial()
        ? Optional.of(subject.variables.useAt(target))
        : Optional.empty();
  }

  private static Stream<VariableUse> mentions(SyntaxNodes nodes, CheckedScript subject) {
    return nodes.of(Expression.Variable.class).stream().map(subject.variables::useAt);
  }

  private static Problem problem(VariableUse use, String harm) {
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
    // By custom a wide gap parts the locals from the true parameters.
    boolean hasGap = function.name().span().through(last).text().contains("  ");
    String addition = (parameters.isEmpty() ? "" : ",") + (hasGap ? " " : "    ") + name;
    return Problem.warning(
            use.span(),
            CODE,
            "'%s' is not a local of '%s', so %s".formatted(name, function.name().text(), harm),
            "add it to the end of the parameter list")
        .withFix(new Span(last.source(), at, at), addition);
  }
}
