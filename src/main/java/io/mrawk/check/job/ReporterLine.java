package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code reporter:} line that Streaming will drop, or never see. */
public final class ReporterLine implements ScriptRule {
  private static final String CODE = "AWK2008";
  private static final String PREFIX = "reporter:";
  private static final String COUNTER = PREFIX + "counter:";
  private static final String STATUS = PREFIX + "status:";
  private static final String FORMS =
      "write reporter:counter:GROUP,NAME,AMOUNT or reporter:status:TEXT";
  private static final String TO_STANDARD_ERROR = "send it to \"/dev/stderr\"";
  private static final Pattern AMOUNT = Pattern.compile("[-+]?[\\d" + TextTemplate.HOLE + "]+");
  private static final Pattern NEAR_MISS =
      Pattern.compile("(?i)\\s*report(er)?[:.](counter|status)[:.,]");
  private static final Pattern PADDED_OR_FRACTIONAL =
      Pattern.compile(",(%([2-9]|[1-9]\\d+)[di]|%\\d*(\\.[1-9]\\d*)?f)\n");
  private static final Pattern ECHO =
      Pattern.compile("echo +[\"']?([^\"'>;|]*?)[\"']? *1?> *(&2|/dev/stderr) *");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    List<Statement.Print> prints = subject.nodes.of(Statement.Print.class);
    for (Statement.Print print : prints) {
      for (TextTemplate text : subject.texts.printed(print)) {
        List<TextTemplate> lines = text.split("\n");
        // The last piece has no newline yet, so another statement may finish it.
        for (TextTemplate line : lines.subList(0, lines.size() - 1)) {
          printed(line, print, subject).ifPresent(report);
        }
      }
    }
    unfinished(prints.stream().filter(subject::isLog).toList(), subject).forEach(report);
    for (BuiltinCall call : subject.nodes.of(BuiltinCall.class)) {
      if (call.function() == Builtin.SYSTEM && call.arguments().size() == 1) {
        subject
            .texts
            .variants(call.arguments().get(0))
            .forEach(
                command ->
                    echoed(command, subject)
                        .ifPresent(cause -> report.accept(dropped(call, cause))));
      }
    }
  }

  /** If each print starts a reporter line, none can finish another's. */
  private static Stream<Problem> unfinished(List<Statement.Print> logs, CheckedScript subject) {
    if (!logs.stream().allMatch(print -> prints(print, text -> text.startsWith(PREFIX), subject))) {
      return Stream.empty();
    }
    return logs.stream()
        .filter(
            print ->
                prints(print, text -> !text.contains("\n"), subject) && !isInEnd(print, subject))
        .map(
            print ->
                dropped(print.arguments().get(0), "it has no newline, and runs into the next"));
  }

  private static boolean prints(
      Statement.Print print, Predicate<String> form, CheckedScript subject) {
    return subject.texts.printed(print).stream().map(TextTemplate::text).anyMatch(form);
  }

  private static boolean isInEnd(Statement.Print print, CheckedScript subject) {
    return subject.rules(Rule.Kind.END).stream().anyMatch(end -> end.span().encloses(print.span()));
  }

  private static Optional<Problem> printed(
      TextTemplate line, Statement.Print print, CheckedScript subject) {
    Expression first = print.arguments().get(0);
    if (!line.text().startsWith(PREFIX)) {
      return NEAR_MISS.matcher(line.text()).lookingAt() && !subject.isOutput(print)
          ? Optional.of(dropped(first, "it does not start with exactly '" + PREFIX + "'"))
          : Optional.empty();
    }
    return fault(line, subject)
        .or(
            () ->
                print.formatted() && line.text().startsWith(COUNTER)
                    ? conversion(first, subject)
                    : Optional.empty())
        .map(cause -> dropped(first, cause))
        .or(() -> misdirected(subject, print));
  }

  private static Optional<String> conversion(Expression format, CheckedScript subject) {
    return subject
        .texts
        .constant(format)
        .map(PADDED_OR_FRACTIONAL::matcher)
        .filter(Matcher::find)
        .map(found -> badAmount(found.group(1)));
  }

  private static Optional<String> echoed(TextTemplate command, CheckedScript subject) {
    Matcher echo = ECHO.matcher(command.text());
    return echo.matches() && echo.group(1).startsWith(PREFIX)
        ? fault(new TextTemplate(echo.group(1), command.holes()), subject)
        : Optional.empty();
  }

  private static Problem dropped(Expression text, String cause) {
    return Problem.warning(text.span(), CODE, "Streaming drops this line: " + cause, FORMS);
  }

  private static String badAmount(String amount) {
    return "a counter's amount must be a whole number with no spaces, not " + Excerpt.quote(amount);
  }

  private static Optional<String> fault(TextTemplate line, CheckedScript subject) {
    String text = line.text();
    if (!text.startsWith(COUNTER)) {
      int hole = text.indexOf(TextTemplate.HOLE);
      String known = hole < 0 ? text + "\n" : text.substring(0, hole);
      boolean possible =
          text.startsWith(STATUS) || STATUS.startsWith(known) || COUNTER.startsWith(known);
      return possible ? Optional.empty() : Optional.of("it is neither a counter nor a status");
    }
    List<String> parts = List.of(text.substring(COUNTER.length()).strip().split(","));
    if (parts.size() > 3
        || (parts.size() < 3 && !HiddenSeparators.mayHide(subject, line, ",", false))) {
      return Optional.of(
          "a counter has three parts with commas between them, and this has " + parts.size());
    }
    return parts.size() == 3 && !AMOUNT.matcher(parts.get(2)).matches()
        ? Optional.of(badAmount(parts.get(2).replace(TextTemplate.HOLE, "...")))
        : Optional.empty();
  }

  private static Optional<Problem> misdirected(CheckedScript subject, Statement.Print print) {
    Redirect destination = print.destination();
    if (destination != null && !subject.isOutput(print)) {
      return subject
          .texts
          .constant(destination.name())
          .filter(name -> destination.kind().isFile() && !subject.isLog(print))
          .map(
              name ->
                  Problem.warning(
                      destination.name().span(),
                      CODE,
                      "this reporter line goes to a file named " + Excerpt.quote(name),
                      TO_STANDARD_ERROR));
    }
    Span span = print.span();
    Problem problem =
        Problem.warning(
            span,
            CODE,
            "this reporter line goes to standard output, where it becomes data",
            TO_STANDARD_ERROR);
    Span end = new Span(span.source(), span.end(), span.end());
    return Optional.of(
        print.destination() == null ? problem.withFix(end, " > \"/dev/stderr\"") : problem);
  }
}
