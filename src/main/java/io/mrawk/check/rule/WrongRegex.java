package io.mrawk.check.rule;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.regex.Regex;
import io.mrawk.regex.RegexException;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.text.Str;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A regex that is broken, or that means something else than it does where its author learnt it. */
public final class WrongRegex extends ScriptRule {
  private static final String MISLEADING = "AWK2010";
  private static final Set<String> SEPARATORS = Set.of("FS", "RS", "FPAT");

  /** Takes a regex apart at its escapes and its bracket expressions. */
  private static final Pattern PART =
      Pattern.compile("\\\\.|\\[\\^?+]?+(?:\\[:\\w+:]|\\\\.|[^]])*+]");

  @Override
  protected void check() {
    for (Expression each : subject.all(Expression.class)) {
      if (each instanceof Expression.RegexLiteral regex) {
        checkLiteral(regex);
      } else if (each instanceof Expression.Match match) {
        validate(match.regex(), false);
      } else if (each instanceof Expression.Assignment set
          && SEPARATORS.contains(set.target().text())) {
        validate(set.value(), true);
      } else if (each instanceof Expression.BuiltinCall call
          && call.function().isGiven(Argument.REGEX, call.arguments().size())) {
        Expression pattern = call.arguments().get(call.function().positionOf(Argument.REGEX));
        validate(pattern, call.function() == Builtin.SPLIT);
      }
    }
  }

  private void checkLiteral(Expression.RegexLiteral regex) {
    String text = regex.pattern().toString();
    if (text.matches("\\*+\\s.*\\s\\*+")) {
      warn(regex, MISLEADING, "this is a regex, not a comment", "a comment starts with '#'");
    }
    for (String part : PART.matcher(text).results().map(MatchResult::group).toList()) {
      if (part.equals("\\d")) {
        warn(regex, MISLEADING, "'\\d' matches the letter d, not a digit", "write [0-9]");
      } else if (part.matches("\\[:[a-z]{5,6}:]")) {
        String message = "'" + part + "' matches a colon or one of those letters";
        warn(regex, MISLEADING, message, "write [" + part + "]");
      }
    }
  }

  /** Checks a constant string. A separator of one character stands for itself. */
  private void validate(Expression pattern, boolean isSeparator) {
    String text = texts.constant(pattern).orElse("");
    try {
      // Bytes that are not UTF-8 have lost their values by now, and with them a range's order.
      if (text.length() > (isSeparator ? 1 : 0) && text.indexOf(0xFFFD) < 0) {
        Regex.validate(Str.of(text));
      }
    } catch (RegexException e) {
      String help = "in a string, write each of a regex's backslashes twice";
      error(pattern, ErrorCodes.BAD_REGEX, "bad regular expression: " + e.getMessage(), help);
    }
  }
}
