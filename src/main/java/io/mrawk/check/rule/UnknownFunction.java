package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.Spelling;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.ExtensionFunction;
import io.mrawk.syntax.Fix;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Severity;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A call of a function that nothing defines. */
public final class UnknownFunction implements ScriptRule {
  private static final String CODE = "AWK1012";

  /** A script that lacks more functions than this is run with a library that is out of sight. */
  private static final int MOST_FORGOTTEN = 2;

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Collection<Name> missing = missing(subject);
    if (missing.isEmpty()) {
      return;
    }
    List<String> known = new ArrayList<>(subject.facts.functions().keySet());
    Stream.of(Builtin.values()).map(Builtin::word).forEach(known::add);
    known.addAll(subject.script.loadedFunctions().keySet());
    known.addAll(List.of("print", "printf", "getline"));
    known.addAll(subject.elsewhere().functions());
    int searches = 0;
    for (Name function : missing) {
      List<String> candidates = ++searches > Spelling.MOST_SEARCHES ? List.of() : known;
      Optional<String> slip = Spelling.mistyped(function.text(), candidates);
      Optional<String> meant = slip.or(() -> Spelling.nearest(function.text(), candidates));
      if (subject.job != null || slip.isPresent()) {
        report.accept(problem(function, Severity.ERROR, meant));
      } else if (missing.size() <= MOST_FORGOTTEN && !isCallback(function.text(), subject)) {
        report.accept(problem(function, Severity.WARNING, meant));
      }
    }
  }

  /** The first call of each. A script that quotes the name looks for it in FUNCTAB first. */
  private static Collection<Name> missing(CheckedScript subject) {
    Map<String, Name> missing = new LinkedHashMap<>();
    for (Call call : subject.nodes.of(Call.class)) {
      String name = call.function().text();
      if (subject.calls.function(name).isEmpty()
          && !subject.script.loads(name)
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

  /** A library leaves a function to its user if a comment names it, or no rule leads to it. */
  private static boolean isCallback(String name, CheckedScript subject) {
    Pattern word = Pattern.compile("\\b" + Pattern.quote(name) + "\\b");
    return subject.facts.parsed().comments().stream().map(Span::text).anyMatch(word.asPredicate())
        || subject.calls.reachedByRules(subject.script, Call.class).stream()
            .noneMatch(call -> call.function().text().equals(name));
  }

  private static Problem problem(Name function, Severity severity, Optional<String> meant) {
    String name = function.text();
    Optional<String> load =
        Stream.of(ExtensionFunction.values())
            .filter(each -> each.word().equals(name))
            .findFirst()
            .map(each -> "define it, or add the line @load \"" + each.extension().word() + "\"");
    String help =
        load.or(() -> meant.map(word -> "did you mean '" + word + "'?"))
            .orElse(
                "define it; if another file does, add the comment '# mrawk: external "
                    + name
                    + "'");
    Fix fix =
        load.isPresent() ? null : meant.map(word -> new Fix(function.span(), word)).orElse(null);
    return new Problem(
        function.span(), CODE, severity, "function '" + name + "' is not defined", help, fix);
  }
}
