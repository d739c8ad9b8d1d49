package io.mrawk.check.rule;

import io.mrawk.regex.Regex;
import io.mrawk.regex.RegexException;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.text.Str;
import java.util.Optional;
import java.util.Set;

/** A constant string that is used as a regular expression, and is not one. */
public final class RegexInString extends ScriptRule {
  private static final Set<String> SEPARATORS = Set.of("FS", "RS", "FPAT");

  @Override
  protected void check() {
    for (Expression.Match match : subject.nodes.of(Expression.Match.class)) {
      validate(match.regex());
    }
    for (Assignment assignment : subject.nodes.of(Assignment.class)) {
      if (SEPARATORS.contains(assignment.target().text()) && !isCharacter(assignment.value())) {
        validate(assignment.value());
      }
    }
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      int index =
          switch (call.function()) {
            case SUB, GSUB, GENSUB -> 0;
            case MATCH -> 1;
            case PATSPLIT -> 2;
            case SPLIT ->
                call.arguments().size() > 2 && isCharacter(call.arguments().get(2)) ? -1 : 2;
            default -> -1;
          };
      if (index >= 0 && index < call.arguments().size()) {
        validate(call.arguments().get(index));
      }
    }
  }

  /** A separator of one character stands for itself. */
  private boolean isCharacter(Expression separator) {
    return subject.texts.isConstant(separator, text -> text.length() == 1);
  }

  private void validate(Expression pattern) {
    Optional<String> constant = subject.texts.constant(pattern);
    try {
      // Bytes that are not UTF-8 have lost their values by now, and with them a range's order.
      constant.filter(text -> text.indexOf(0xFFFD) < 0).map(Str::of).ifPresent(Regex::validate);
    } catch (RegexException e) {
      String help = "in a string, write each of a regex's backslashes twice";
      error(
          pattern.span(), ErrorCodes.BAD_REGEX, "bad regular expression: " + e.getMessage(), help);
    }
  }
}
