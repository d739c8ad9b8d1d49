package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.RegexLiteral;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Under {@code --posix}, whatever only gawk's dialect has. */
public final class GawkExtension implements ScriptRule {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    if (!subject.options.posix()) {
      return;
    }
    List<Parsed.Extension> found = new ArrayList<>(subject.facts.parsed().extensions());
    for (ScriptVariable variable : subject.variables.all()) {
      SpecialVariable special = SpecialVariable.named(variable.name);
      if (variable.global && special != null && !special.isPosix()) {
        found.add(new Parsed.Extension(variable.uses.get(0).span(), "'" + variable.name + "'"));
      }
    }
    subject.nodes.of(RegexLiteral.class).forEach(regex -> escapes(regex, "yB<>wWsS`'x", found));
    subject.nodes.of(StringLiteral.class).forEach(string -> escapes(string, "x", found));
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      if (call.function() == Builtin.LENGTH
          && call.arguments().size() == 1
          && call.arguments().get(0) instanceof Expression.Variable name
          && subject.variables.of(name).uses.stream()
              .anyMatch(use -> use.shape() == VariableUse.Shape.ARRAY)) {
        found.add(new Parsed.Extension(call.span(), "the length of an array"));
      }
    }
    found.stream().map(Parsed.Extension::asProblem).forEach(report);
  }

  private static void escapes(Expression literal, String letters, List<Parsed.Extension> found) {
    ESCAPE
        .matcher(literal.span().text())
        .results()
        .filter(escape -> letters.contains(escape.group(1)))
        .forEach(
            escape -> found.add(new Parsed.Extension(literal.span(), "'" + escape.group() + "'")));
  }
}
