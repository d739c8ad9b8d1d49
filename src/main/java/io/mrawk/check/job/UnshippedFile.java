package io.mrawk.check.job;

import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.JobFiles;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file that a task reads by a relative name, and that the job does not put beside the task. */
public final class UnshippedFile extends ScriptRule {
  private static final String CODE = "AWK3011";
  private static final Pattern CAT = Pattern.compile("z?cat +([\\w.][\\w./-]*)");

  @Override
  protected void check() {
    JobCommandLine job = subject.job;
    if (job == null) {
      return;
    }
    Set<String> written =
        facts.destinations().stream()
            .flatMap(destination -> texts.constant(destination.name()).stream())
            .collect(Collectors.toSet());

    for (Expression.Getline getline : subject.all(Expression.Getline.class)) {
      Redirect source = getline.source();
      if (source != null) {
        // A tested read of a file that is not here either is a probe for something optional.
        names(source, job)
            .filter(name -> !written.contains(name) && !job.files.reachesTasks(name))
            .filter(name -> isNeeded(getline) || job.files.here(name).exists())
            .forEach(name -> report.accept(problem(source.name().span(), name, job.files)));
      }
    }
  }

  /** Whether a getline drives a loop, or has a result that is not looked at. */
  private boolean isNeeded(Expression getline) {
    return find(Statement.Evaluate.class).anyMatch(each -> each.span().equals(getline.span()))
        || subject.conditions.stream()
            .anyMatch(
                each ->
                    each.place() == TestedCondition.Place.LOOP && each.test().encloses(getline));
  }

  private Stream<String> names(Redirect source, JobCommandLine job) {
    Stream<String> names =
        texts.variants(source.name()).stream()
            .flatMap(
                text ->
                    text.holes().isEmpty() ? Stream.of(text.text()) : fromEnvironment(text, job));
    return source.kind() == Redirect.Kind.FILE
        ? names
        : names.map(CAT::matcher).filter(Matcher::matches).map(command -> command.group(1));
  }

  private Stream<String> fromEnvironment(TextTemplate name, JobCommandLine job) {
    return name.text().equals(TextTemplate.HOLE)
            && name.holes().get(0) instanceof Expression.Element element
            && element.array().text().equals("ENVIRON")
        ? texts.constant(element.subscripts().get(0)).map(job.environment()::get).stream()
        : Stream.empty();
  }

  public static Problem problem(Span span, String name, JobFiles files) {
    String help =
        files
            .nameInTask(name)
            .map(link -> "a task finds it as '" + link + "'")
            .orElse("add it to -files, and read it by its name without any directory");
    return Problem.warning(
        span, CODE, "the job does not ship " + Excerpt.quote(name) + " to its tasks", help);
  }
}
