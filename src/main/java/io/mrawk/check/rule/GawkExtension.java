package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Under {@code --posix}, whatever only gawk's dialect has. */
public final class GawkExtension extends ScriptRule {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  @Override
  protected void check() {
    if (!subject.options.posix()) {
      return;
    }
    facts.parsed().extensions().forEach(each -> report.accept(each.asProblem()));
    for (ScriptVariable variable : variables.all) {
      SpecialVariable special = SpecialVariable.named(variable.name);
      if (variable.global && special != null && !special.isPosix()) {
        refuse(variable.uses.get(0).span(), "'" + variable.name + "'");
      }
    }
    find(Expression.RegexLiteral.class).forEach(regex -> escapes(regex, "yB<>wWsS`'x"));
    find(Expression.StringLiteral.class).forEach(string -> escapes(string, "x"));
    for (Expression call : subject.callsOf(Builtin.LENGTH).toList()) {
      if (call.operands().size() == 1
          && call.operands().get(0) instanceof Expression.Variable name
          && variables.of(name).uses.stream()
              .anyMatch(use -> use.shape() == VariableUse.Shape.ARRAY)) {
        refuse(call.span(), "the length of an array");
      }
    }
  }

  private void escapes(Expression literal, String letters) {
    for (Matcher escape = ESCAPE.matcher(literal.text()); escape.find(); ) {
      if (letters.contains(escape.group(1))) {
        refuse(literal.span(), "'" + escape.group() + "'");
      }
    }
  }

  private void refuse(Span span, String phrase) {
    report.accept(new Parsed.Extension(span, phrase).asProblem());
  }
}
