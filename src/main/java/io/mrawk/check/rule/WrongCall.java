package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.report.Spelling;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Fix;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A call of a function that nothing defines, or with a number of arguments that it cannot take. */
public final class WrongCall extends ScriptRule {
  private static final String UNKNOWN = "AWK1012";
  private static final String SURPLUS = "AWK2003";

  @Override
  protected void check() {
    Map<String, Name> missing = new LinkedHashMap<>();
    for (Expression.Call call : subject.all(Expression.Call.class)) {
      String name = call.function().text();
      FunctionDefinition callee = facts.functionCalledBy(call);
      Builtin builtin = subject.script.builtinCalledBy(call);
      if (callee != null) {
        checkSurplus(call, callee.parameters().size());
      } else if (builtin == null && !isProvided(name)) {
        missing.putIfAbsent(name, call.function());
      } else if (builtin != null
          && (builtin.origin.isExtension()
              ? !subject.directives.external.contains(name)
              : !isProvided(name))) {
        checkCount(builtin, call);
      }
    }
    // The resolver counts the arguments of the others, but leaves these to run time, as gawk does.
    find(Expression.BuiltinCall.class)
        .filter(call -> call.function().mostArguments() == Integer.MAX_VALUE)
        .forEach(call -> checkCount(call.function(), call));
    // A script may test for a function by its name before it calls it.
    if (facts.names().mentions(SpecialVariable.FUNCTAB)
        || facts.names().mentions(SpecialVariable.PROCINFO)) {
      find(Expression.StringLiteral.class).forEach(text -> missing.remove(text.value().toString()));
    }
    if (!missing.isEmpty()) {
      reportMissing(missing.values());
    }
  }

  private boolean isProvided(String name) {
    return subject.directives.external.contains(name)
        || subject.elsewhere().anyMatch(file -> file.functions().contains(name));
  }

  private void checkCount(Builtin function, Expression call) {
    String objection = function.objectionTo(call.operands().size());
    if (objection != null) {
      error(call, ErrorCodes.BUILTIN_ARGUMENTS, objection, "write " + function.usage);
    }
  }

  /** A call with fewer arguments is normal, since awk declares its locals as parameters. */
  private void checkSurplus(Expression.Call call, int most) {
    if (call.arguments().size() > most) {
      String message =
          "'" + call.function().text() + "' takes " + counts(most, call.arguments().size());
      warn(call, SURPLUS, message, "remove the extra ones, or add parameters for them");
    }
  }

  static String counts(int takes, int given) {
    return takes + (takes == 1 ? " argument" : " arguments") + ", but is given " + given;
  }

  /** Part of a program may call a function from a file out of sight, so only a slip is reported. */
  private void reportMissing(Collection<Name> missing) {
    List<String> known = new ArrayList<>(facts.functions().keySet());
    Stream.of(Builtin.values()).filter(subject.script::has).map(Builtin::word).forEach(known::add);
    known.addAll(List.of("print", "printf", "getline"));
    subject.elsewhere().forEach(file -> known.addAll(file.functions()));
    int searches = 0;
    for (Name function : missing) {
      List<String> candidates = ++searches > Spelling.MOST_SEARCHES ? List.of() : known;
      Optional<String> slip = Spelling.mistyped(function.text(), candidates);
      if (subject.isWholeProgram() || slip.isPresent()) {
        reportMissing(function, slip.or(() -> Spelling.nearest(function.text(), candidates)));
      }
    }
  }

  private void reportMissing(Name function, Optional<String> meant) {
    String name = function.text();
    Builtin builtin = Builtin.named(name);
    String help =
        "define it; if another file does, add the comment '# mrawk: external " + name + "'";
    Fix fix = null;
    if (builtin != null && builtin.origin.isExtension()) {
      help = "define it, or add the line @load \"" + builtin.origin.word() + "\"";
    } else if (meant.isPresent()) {
      help = "did you mean '" + meant.get() + "'?";
      fix = new Fix(function.span(), meant.get());
    }
    String message = "function '" + name + "' is not defined";
    report.accept(new Problem(function.span(), UNKNOWN, true, message, help, fix));
  }
}
