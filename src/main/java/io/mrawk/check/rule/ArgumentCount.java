package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Problem;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A call with more arguments than parameters. A call with fewer is normal, since awk declares its
 * local variables as parameters.
 */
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
      String name = call.function().text();
      Builtin builtin = subject.script.builtinCalledBy(call);
      if (builtin != null && !subject.directives.isExternal(name)) {
        wrongCount(builtin, call)
            .filter(
                unused ->
                    builtin.origin.isExtension() || !subject.elsewhere().functions().contains(name))
            .ifPresent(report);
      }
    }
    // The resolver counts the arguments of the others, but leaves these to run time, as gawk does.
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      if (call.function().mostArguments() == Integer.MAX_VALUE) {
        wrongCount(call.function(), call).ifPresent(report);
      }
    }
  }

  private static Optional<Problem> wrongCount(Builtin function, Expression call) {
    String help = "write " + function.usage;
    return Optional.ofNullable(function.objectionTo(call.operands().size()))
        .map(
            objection -> Problem.error(call.span(), ErrorCodes.BUILTIN_ARGUMENTS, objection, help));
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
