package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.JsonFunction;
import io.mrawk.syntax.Problem;
import java.util.Optional;
import java.util.function.Consumer;

/** A call with more arguments than parameters. Fewer is how awk has locals and optional ones. */
public final class ArgumentCount implements ScriptRule {
  private static final String CODE = "AWK2003";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    for (Call call : subject.nodes.of(Call.class)) {
      subject
          .calls
          .function(call.function().text())
          .flatMap(callee -> surplus(call, callee))
          .ifPresent(report);
      jsonCall(call, subject).ifPresent(report);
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

  private static Optional<Problem> jsonCall(Call call, CheckedScript subject) {
    String name = call.function().text();
    boolean isDefined =
        subject.calls.function(name).isPresent() || subject.directives.isExternal(name);
    return Optional.ofNullable(isDefined ? null : JsonFunction.named(name))
        .map(function -> function.objectionTo(call.arguments().size()))
        .filter(objection -> !subject.elsewhere().functions().contains(name))
        .map(
            objection ->
                Problem.error(
                    call.span(),
                    ErrorCodes.BUILTIN_ARGUMENTS,
                    objection,
                    "add or remove an argument"));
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
}
