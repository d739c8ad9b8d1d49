package io.mrawk.check;

import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file that a task reads by a relative name, and that the job does not put beside the task. */
final class UnshippedFile implements ScriptRule {
  static final String CODE = "AWK3011";

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    Job job = subject.job;
    if (job == null) {
      return;
    }
    Set<String> written =
        subject.nodes.of(Statement.Print.class).stream()
            .flatMap(print -> Stream.ofNullable(print.destination()))
            .flatMap(destination -> subject.texts.constant(destination.name()).stream())
            .collect(Collectors.toSet());
    Set<Span> inLoops =
        subject.conditions.stream()
            .filter(condition -> condition.place() == Condition.Place.LOOP)
            .flatMap(condition -> Nodes.in(condition.test()).of(Getline.class).stream())
            .map(Getline::span)
            .collect(Collectors.toSet());
    for (Getline getline : subject.nodes.of(Getline.class)) {
      Redirect source = getline.source();
      if (source != null && source.kind() == Redirect.Kind.FILE) {
        // One read of a file that is not here either is a probe for something optional.
        subject
            .texts
            .constant(source.name())
            .filter(name -> !written.contains(name) && !job.files().reachesTasks(name))
            .filter(name -> inLoops.contains(getline.span()) || job.files().isHere(name))
            .ifPresent(name -> report.accept(problem(source.name().span(), name, job.files())));
      }
    }
  }

  static Problem problem(Span span, String name, JobFiles files) {
    String help =
        files
            .nameInTask(name)
            .map(link -> "a task finds it as '" + link + "'")
            .orElse("add it to -files, and read it by its name without any directory");
    return Problem.warning(
        span, CODE, "the job does not ship " + Excerpt.quote(name) + " to its tasks", help);
  }
}
