package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.Spelling;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.ExtensionFunction;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A call of a function that nothing defines. */
public final class UnknownFunction implements ScriptRule {
  private static final String CODE = "AWK1012";

  /** How a library's comments say that a function is for its user to define. */
  private static final Pattern DELEGATES =
      Pattern.compile("(?i)\\b(suppl(y|ies|ied)|provide[sd]?|requires?|defined (in|by))\\b");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    List<String> known = new ArrayList<>(subject.facts.functions().keySet());
    Stream.of(Builtin.values()).map(Builtin::word).forEach(known::add);
    known.addAll(subject.script.loadedFunctions().keySet());
    known.addAll(List.of("print", "printf", "getline"));
    List<String> promises =
        subject.facts.parsed().comments().stream()
            .map(Span::text)
            .filter(DELEGATES.asPredicate())
            .toList();
    boolean library =
        subject.facts.parsed().comments().stream()
            .limit(1)
            .anyMatch(title -> title.line() == 1 && title.text().contains("library"));
    Set<String> seen = new HashSet<>();
    for (Call call : subject.nodes.of(Call.class)) {
      String name = call.function().text();
      if (subject.calls.function(name).isEmpty()
          && !subject.script.loads(name)
          && !subject.directives.isExternal(name)
          && seen.add(name)) {
        Optional<String> meant =
            seen.size() > Spelling.MOST_SEARCHES ? Optional.empty() : Spelling.nearest(name, known);
        boolean callback = library || promises.stream().anyMatch(text -> text.contains(name + "("));
        if (meant.isPresent() || !callback) {
          report.accept(
              notLoaded(call.function()).orElseGet(() -> problem(call.function(), meant)));
        }
      }
    }
  }

  private static Optional<Problem> notLoaded(Name function) {
    String message = "function '" + function.text() + "' is not defined";
    return Stream.of(ExtensionFunction.values())
        .filter(each -> each.word().equals(function.text()))
        .findFirst()
        .map(each -> "define it, or add the line @load \"" + each.extension().word() + "\"")
        .map(help -> Problem.error(function.span(), CODE, message, help));
  }

  private static Problem problem(Name function, Optional<String> meant) {
    String name = function.text();
    String help =
        meant
            .map(word -> "did you mean '" + word + "'?")
            .orElse(
                "define it; if another file does, add the comment '# mrawk: external "
                    + name
                    + "'");
    Problem problem =
        Problem.error(function.span(), CODE, "function '" + name + "' is not defined", help);
    return meant.map(word -> problem.withFix(function.span(), word)).orElse(problem);
  }
}
