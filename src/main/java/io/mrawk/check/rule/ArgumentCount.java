package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ExpressionForms;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Tree;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A call with more arguments than parameters, or without one that the function needs. */
public final class ArgumentCount implements ScriptRule {
  private static final String CODE = "AWK2003";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Set<ScriptVariable> needed = new HashSet<>(subject.variables.all());
    needed.removeAll(optional(subject));
    needed.removeIf(
        each -> each.uses.isEmpty() || !each.uses.stream().allMatch(ArgumentCount::readsScalar));
    for (Call call : subject.nodes.of(Call.class)) {
      subject
          .calls
          .function(call.function().text())
          .flatMap(callee -> surplus(call, callee).or(() -> lack(subject, call, callee, needed)))
          .ifPresent(report);
    }
    // The resolver leaves these to run time, as gawk does.
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      Builtin function = call.function();
      if (function.mostArguments() == Integer.MAX_VALUE
          && call.arguments().size() < function.fewestArguments()) {
        String needs = "' needs at least " + arguments(function.fewestArguments());
        report.accept(
            Problem.error(
                call.span(),
                ErrorCodes.BUILTIN_ARGUMENTS,
                "'" + function.word() + needs,
                "add what is missing"));
      }
    }
  }

  /** The variables that are tested for truth or against a constant, as one left out would be. */
  private static Set<ScriptVariable> optional(CheckedScript subject) {
    return subject.variablesAmong(
        Stream.concat(
            subject.conditions.stream().map(TestedCondition::test),
            subject.nodes.of(Comparison.class).stream()
                .map(Tree::operands)
                .filter(sides -> sides.stream().anyMatch(ExpressionForms::isLiteral))
                .flatMap(List::stream)));
  }

  static String arguments(int count) {
    return count + (count == 1 ? " argument" : " arguments");
  }

  private static Optional<Problem> surplus(Call call, FunctionDefinition callee) {
    int most = callee.parameters().size();
    if (call.arguments().size() <= most) {
      return Optional.empty();
    }
    String message =
        "'%s' takes %s, but is given %d"
            .formatted(callee.name().text(), arguments(most), call.arguments().size());
    return Optional.of(
        Problem.warning(
            call.span(), CODE, message, "remove the extra ones, or add parameters for them"));
  }

  /** A parameter that the function only reads is no local, and one that it tests is optional. */
  private static Optional<Problem> lack(
      CheckedScript subject, Call call, FunctionDefinition callee, Set<ScriptVariable> needed) {
    return IntStream.range(call.arguments().size(), callee.parameters().size())
        .mapToObj(index -> subject.variables.parameter(callee, index))
        .filter(needed::contains)
        .findFirst()
        .map(
            parameter ->
                Problem.warning(
                    call.span(),
                    CODE,
                    "'%s' reads its parameter '%s', which this call leaves out"
                        .formatted(callee.name().text(), parameter.name),
                    "pass a value for it"));
  }

  private static boolean readsScalar(VariableUse use) {
    return use.action() == VariableUse.Action.READ && use.shape() == VariableUse.Shape.SCALAR;
  }
}
