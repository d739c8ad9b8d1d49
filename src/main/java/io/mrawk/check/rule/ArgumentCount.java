package io.mrawk.check.rule;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;

/**
 * A call with more arguments than parameters. A call with fewer is normal, since awk declares its
 * local variables as parameters.
 */
public final class ArgumentCount extends ScriptRule {
  private static final String CODE = "AWK2003";

  @Override
  protected void check() {
    for (Call call : subject.nodes.of(Call.class)) {
      subject.calls.callee(call).ifPresent(callee -> checkSurplus(call, callee));
      String name = call.function().text();
      Builtin builtin = subject.script.builtinCalledBy(call);
      if (builtin != null
          && builtin.objectionTo(call.arguments().size()) != null
          && !subject.directives.isExternal(name)
          && (builtin.origin.isExtension() || !subject.elsewhere().functions().contains(name))) {
        checkCount(builtin, call);
      }
    }
    // The resolver counts the arguments of the others, but leaves these to run time, as gawk does.
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      if (call.function().mostArguments() == Integer.MAX_VALUE) {
        checkCount(call.function(), call);
      }
    }
  }

  private void checkCount(Builtin function, Expression call) {
    String objection = function.objectionTo(call.operands().size());
    if (objection != null) {
      error(call.span(), ErrorCodes.BUILTIN_ARGUMENTS, objection, "write " + function.usage);
    }
  }

  static String arguments(int count) {
    return count + (count == 1 ? " argument" : " arguments");
  }

  private void checkSurplus(Call call, FunctionDefinition callee) {
    int most = callee.parameters().size();
    if (call.arguments().size() > most) {
      String message =
          "'%s' takes %s, but is given %d"
              .formatted(callee.name().text(), arguments(most), call.arguments().size());
      warn(call.span(), CODE, message, "remove the extra ones, or add parameters for them");
    }
  }
}
