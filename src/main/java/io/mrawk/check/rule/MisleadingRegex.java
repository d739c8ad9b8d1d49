package io.mrawk.check.rule;

import io.mrawk.syntax.Expression.RegexLiteral;
import io.mrawk.syntax.Span;
import java.util.regex.Pattern;

/** A regex that is legal, and means something else than it does where its author learnt it. */
public final class MisleadingRegex extends ScriptRule {
  private static final String CODE = "AWK2010";

  /** Takes a regex apart at its escapes and its bracket expressions. */
  private static final Pattern PART =
      Pattern.compile("\\\\.|\\[\\^?+]?+(?:\\[:\\w+:]|\\\\.|[^]])*+]");

  @Override
  protected void check() {
    for (RegexLiteral regex : subject.nodes.of(RegexLiteral.class)) {
      String text = regex.pattern().toString();
      if (text.matches("\\*+\\s.*\\s\\*+")) {
        warn(regex.span(), CODE, "this is a regex, not a comment", "a comment starts with '#'");
      }
      PART.matcher(text).results().forEach(part -> checkPart(regex.span(), part.group()));
    }
  }

  private void checkPart(Span span, String part) {
    if (part.equals("\\d")) {
      warn(span, CODE, "'\\d' matches the letter d, not a digit", "write [0-9]");
    } else if (part.matches("\\[:[a-z]{5,6}:]")) {
      String message = "'" + part + "' matches a colon or one of those letters";
      warn(span, CODE, message, "write [" + part + "]");
    }
  }
}
