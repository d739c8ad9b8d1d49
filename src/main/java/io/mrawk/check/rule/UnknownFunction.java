package io.mrawk.check.rule;

import io.mrawk.check.report.Spelling;
import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A call of a function that nothing defines. Outside a job it may come from a file that the checker
 * cannot see, so there it is reported only if it looks like a misspelling.
 */
public final class UnknownFunction extends ScriptRule {
  private static final String CODE = "AWK1012";

  @Override
  protected void check() {
    Collection<Name> missing = missing();
    if (missing.isEmpty()) {
      return;
    }
    List<String> known = new ArrayList<>(subject.facts.functions().keySet());
    Stream.of(Builtin.values()).filter(subject.script::has).map(Builtin::word).forEach(known::add);
    known.addAll(List.of("print", "printf", "getline"));
    known.addAll(subject.elsewhere().functions());
    int searches = 0;
    for (Name function : missing) {
      List<String> candidates = ++searches > Spelling.MOST_SEARCHES ? List.of() : known;
      Optional<String> misspelled = Spelling.mistyped(function.text(), candidates);

      if (subject.job != null || misspelled.isPresent()) {
        report.accept(
            problem(function, misspelled.or(() -> Spelling.nearest(function.text(), candidates))));
      }
    }
  }

  /** The first call of each undefined function, unless the script tests for it in FUNCTAB. */
  private Collection<Name> missing() {
    Map<String, Name> missing = new LinkedHashMap<>();
    for (Call call : subject.nodes.of(Call.class)) {
      String name = call.function().text();
      if (subject.calls.callee(call).isEmpty()
          && !subject.script.loads(name)
          && !Builtin.isFrom(Origin.UNRESERVED, name)
          && !subject.directives.isExternal(name)
          && !subject.elsewhere().functions().contains(name)) {
        missing.putIfAbsent(name, call.function());
      }
    }
    if (Stream.of("FUNCTAB", "PROCINFO")
        .anyMatch(table -> subject.variables.global(table).isPresent())) {
      subject
          .nodes
          .of(StringLiteral.class)
          .forEach(text -> missing.remove(text.value().toString()));
    }
    return missing.values();
  }

  private static Problem problem(Name function, Optional<String> meant) {
    String name = function.text();
    Builtin builtin = Builtin.named(name);
    String message = "function '" + name + "' is not defined";
    if (builtin != null && builtin.origin.isExtension()) {
      String help = "define it, or add the line @load \"" + builtin.origin.word() + "\"";
      return Problem.error(function.span(), CODE, message, help);
    }
    String help =
        meant
            .map(word -> "did you mean '" + word + "'?")
            .orElse(
                "define it; if another file does, add the comment '# mrawk: external "
                    + name
                    + "'");
    Problem problem = Problem.error(function.span(), CODE, message, help);
    return meant.map(word -> problem.withFix(function.span(), word)).orElse(problem);
  }
}
