package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.syntax.Expression.RegexLiteral;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A regex that is legal, and means something else than it does where its author learnt it. */
public final class MisleadingRegex implements ScriptRule {
  private static final String CODE = "AWK2010";

  /** Takes a regex apart at its escapes and its bracket expressions. */
  private static final Pattern PART =
      Pattern.compile("\\\\.|\\[\\^?+]?+(?:\\[:\\w+:]|\\\\.|[^]])*+]");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    for (RegexLiteral regex : subject.nodes.of(RegexLiteral.class)) {
      String text = regex.pattern().toString();
      if (text.matches("\\*+\\s.*\\s\\*+")) {
        report.accept(
            Problem.warning(
                regex.span(), CODE, "this is a regex, not a comment", "a comment starts with '#'"));
      }
      PART.matcher(text)
          .results()
          .flatMap(part -> problem(regex.span(), part.group()).stream())
          .forEach(report);
    }
  }

  private static Optional<Problem> problem(Span span, String part) {
    if (part.equals("\\d")) {
      return Optional.of(
          Problem.warning(span, CODE, "'\\d' matches the letter d, not a digit", "write [0-9]"));
    }
    return part.matches("\\[:[a-z]{5,6}:]")
        ? Optional.of(
            Problem.warning(
                span,
                CODE,
                "'" + part + "' matches a colon or one of those letters",
                "write [" + part + "]"))
        : Optional.empty();
  }
}
