package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.regex.Regex;
import io.mrawk.regex.RegexException;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Problem;
import io.mrawk.text.Str;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A constant string that is used as a regular expression, and is not one. */
public final class RegexInString implements ScriptRule {
  private static final Set<String> SEPARATORS = Set.of("FS", "RS", "FPAT");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    for (Expression.Match match : subject.nodes.of(Expression.Match.class)) {
      fault(match.regex(), subject).ifPresent(report);
    }
    for (Assignment assignment : subject.nodes.of(Assignment.class)) {
      if (SEPARATORS.contains(assignment.target().span().text())
          && !isCharacter(assignment.value(), subject)) {
        fault(assignment.value(), subject).ifPresent(report);
      }
    }
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      int index =
          switch (call.function()) {
            case SUB, GSUB, GENSUB -> 0;
            case MATCH -> 1;
            case PATSPLIT -> 2;
            case SPLIT ->
                call.arguments().size() > 2 && isCharacter(call.arguments().get(2), subject)
                    ? -1
                    : 2;
            default -> -1;
          };
      if (index >= 0 && index < call.arguments().size()) {
        fault(call.arguments().get(index), subject).ifPresent(report);
      }
    }
  }

  /** A separator of one character stands for itself. */
  private static boolean isCharacter(Expression separator, CheckedScript subject) {
    return subject.texts.constant(separator).filter(text -> text.length() == 1).isPresent();
  }

  private static Optional<Problem> fault(Expression pattern, CheckedScript subject) {
    try {
      // Bytes that are not UTF-8 have lost their values by now, and with them a range's order.
      subject
          .texts
          .constant(pattern)
          .filter(text -> text.indexOf(0xFFFD) < 0)
          .map(Str::of)
          .ifPresent(Regex::validate);
      return Optional.empty();
    } catch (RegexException e) {
      return Optional.of(
          Problem.error(
              pattern.span(),
              ErrorCodes.BAD_REGEX,
              "bad regular expression: " + e.getMessage(),
              "in a string, write each of a regex's backslashes twice"));
    }
  }
}
