package io.mrawk.check;

import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A {@code reporter:} line that Streaming will drop, or never see. */
final class ReporterLine implements ScriptRule {
  private static final String CODE = "AWK2008";
  private static final String PREFIX = "reporter:";
  private static final String COUNTER = PREFIX + "counter:";
  private static final String STATUS = PREFIX + "status:";
  private static final String FORMS =
      "write reporter:counter:GROUP,NAME,AMOUNT or reporter:status:TEXT";
  private static final Pattern AMOUNT = Pattern.compile("[-+]?[\\d" + Template.HOLE + "]+");

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    for (Statement.Print print : subject.nodes.of(Statement.Print.class)) {
      List<Template> lines =
          subject.texts.printed(print).map(all -> all.split("\n")).orElse(List.of());
      // The last piece has no newline yet, so another statement may finish it.
      for (Template line : lines.subList(0, Math.max(0, lines.size() - 1))) {
        if (line.text().startsWith(PREFIX)) {
          Span span = print.arguments().get(0).span();
          fault(line, subject)
              .map(
                  cause ->
                      Problem.warning(span, CODE, "Streaming drops this line: " + cause, FORMS))
              .or(() -> misdirected(subject, print))
              .ifPresent(report);
        }
      }
    }
  }

  private static Optional<String> fault(Template line, Subject subject) {
    String text = line.text();
    if (!text.startsWith(COUNTER)) {
      int hole = text.indexOf(Template.HOLE);
      String known = hole < 0 ? text + "\n" : text.substring(0, hole);
      boolean possible =
          text.startsWith(STATUS) || STATUS.startsWith(known) || COUNTER.startsWith(known);
      return possible ? Optional.empty() : Optional.of("it is neither a counter nor a status");
    }
    List<String> parts = List.of(text.substring(COUNTER.length()).strip().split(","));
    if (parts.size() > 3 || (parts.size() < 3 && !Separated.mayHide(subject, line, ",", false))) {
      return Optional.of(
          "a counter has three parts with commas between them, and this has " + parts.size());
    }
    return parts.size() == 3 && !AMOUNT.matcher(parts.get(2)).matches()
        ? Optional.of(
            "a counter's amount must be a whole number with no spaces, not "
                + Excerpt.quote(parts.get(2).replace(Template.HOLE, "...")))
        : Optional.empty();
  }

  private static Optional<Problem> misdirected(Subject subject, Statement.Print print) {
    if (!subject.isOutput(print)) {
      return Optional.empty();
    }
    Span span = print.span();
    Problem problem =
        Problem.warning(
            span,
            CODE,
            "this reporter line goes to standard output, where it becomes data",
            "send it to \"/dev/stderr\"");
    Span end = new Span(span.source(), span.end(), span.end());
    return Optional.of(
        print.destination() == null ? problem.withFix(end, " > \"/dev/stderr\"") : problem);
  }
}
