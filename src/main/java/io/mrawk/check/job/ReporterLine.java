package io.mrawk.check.job;

import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code reporter:} line that Streaming will drop, or never see. */
public final class ReporterLine extends ScriptRule {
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
  protected void check() {
    List<Statement.Print> prints = subject.all(Statement.Print.class);
    for (Statement.Print print : prints) {
      for (TextTemplate text : texts.printed(print)) {
        List<TextTemplate> lines = text.split("\n");
        // The last piece has no newline yet, so another statement may finish it.
        for (TextTemplate line : lines.subList(0, lines.size() - 1)) {
          checkLine(line, print);
        }
      }
    }
    checkUnfinished(prints.stream().filter(subject::isLog).toList());
    subject
        .callsOf(Builtin.SYSTEM)
        .filter(call -> call.operands().size() == 1)
        .forEach(this::checkEcho);
  }

  /** If each print starts a reporter line, none can finish another's. */
  private void checkUnfinished(List<Statement.Print> logs) {
    if (logs.stream().allMatch(print -> prints(print, text -> text.startsWith(PREFIX)))) {
      for (Statement.Print print : logs) {
        if (prints(print, text -> !text.contains("\n"))
            && !subject.isWithin(Rule.Kind.END, print)) {
          dropped(print.arguments().get(0), "it has no newline, and runs into the next");
        }
      }
    }
  }

  private boolean prints(Statement.Print print, Predicate<String> form) {
    return texts.printed(print).stream().map(TextTemplate::text).anyMatch(form);
  }

  private void checkLine(TextTemplate line, Statement.Print print) {
    Expression first = print.arguments().get(0);
    if (line.text().startsWith(PREFIX)) {
      Matcher amount = PADDED_OR_FRACTIONAL.matcher(texts.constant(first).orElse(""));
      boolean isPadded = print.formatted() && line.text().startsWith(COUNTER) && amount.find();
      fault(line)
          .or(() -> isPadded ? Optional.of(badAmount(amount.group(1))) : Optional.empty())
          .ifPresentOrElse(cause -> dropped(first, cause), () -> checkDestination(print));
    } else if (NEAR_MISS.matcher(line.text()).lookingAt() && !subject.isOutput(print)) {
      dropped(first, "it does not start with exactly '" + PREFIX + "'");
    }
  }

  private void checkEcho(Expression call) {
    for (TextTemplate command : texts.variants(call.operands().get(0))) {
      Matcher echo = ECHO.matcher(command.text());
      if (echo.matches() && echo.group(1).startsWith(PREFIX)) {
        fault(new TextTemplate(echo.group(1), command.holes()))
            .ifPresent(cause -> dropped(call, cause));
      }
    }
  }

  private void dropped(Expression text, String cause) {
    warn(text, CODE, "Streaming drops this line: " + cause, FORMS);
  }

  private static String badAmount(String amount) {
    return "a counter's amount must be a whole number with no spaces, not " + Excerpt.quote(amount);
  }

  private Optional<String> fault(TextTemplate line) {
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

  private void checkDestination(Statement.Print print) {
    Redirect to = print.destination();
    String toOutput = "this reporter line goes to standard output, where it becomes data";
    if (to == null) {
      Span end = new Span(print.span().source(), print.span().end(), print.span().end());
      warn(print, CODE, toOutput, TO_STANDARD_ERROR, end, " > \"/dev/stderr\"");
    } else if (subject.isOutput(print)) {
      warn(print, CODE, toOutput, TO_STANDARD_ERROR);
    } else if (to.kind().isFile() && !subject.isLog(print)) {
      String toFile = "this reporter line goes to a file named ";
      texts
          .constant(to.name())
          .ifPresent(
              name -> warn(to.name(), CODE, toFile + Excerpt.quote(name), TO_STANDARD_ERROR));
    }
  }
}
