package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file that a task writes where nothing collects it, and does not use again itself. */
public final class DiscardedFile implements ScriptRule {
  private static final String CODE = "AWK3016";

  /** Side outputs, standard output, and absolute names, which may be on a shared file system. */
  private static final Pattern KEPT = Pattern.compile("(?s)(\\./)?output/.*|-?|/(?!(var/)?tmp/).*");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    if (!subject.isTask()) {
      return;
    }
    List<String> uses = laterUses(subject);
    Set<String> seen = new HashSet<>();
    for (Redirect destination : subject.facts.destinations()) {
      if (isFile(destination)) {
        subject.texts.variants(destination.name()).stream()
            .filter(name -> isDiscarded(name, subject) && seen.add(name.text()))
            .filter(name -> uses.stream().noneMatch(use -> use.contains(name.text())))
            .findFirst()
            .ifPresent(name -> report.accept(problem(destination.name().span(), name, subject)));
      }
    }
  }

  private static boolean isFile(Redirect redirect) {
    return redirect.kind() == Redirect.Kind.FILE || redirect.kind() == Redirect.Kind.APPEND;
  }

  /** A name that starts with something unknown may be anywhere, unless that is a field. */
  private static boolean isDiscarded(TextTemplate name, CheckedScript subject) {
    if (isRelative(name) && !subject.facts.runsCommands() && !subject.plays(Phase.COMBINE)) {
      // The task commits it under _files/.
      return false;
    }
    return name.text().startsWith(TextTemplate.HOLE)
        ? ValueOrigins.of(name.holes().get(0), subject).stream().allMatch(Field.class::isInstance)
        : !KEPT.matcher(name.text()).matches();
  }

  /**
   * The files that the script reads and the commands that it runs, which may take a scratch file.
   */
  private static List<String> laterUses(CheckedScript subject) {
    Stream<Redirect> redirects =
        Stream.concat(
            subject.nodes.of(Getline.class).stream()
                .flatMap(getline -> Stream.ofNullable(getline.source())),
            subject.facts.destinations().stream().filter(destination -> !isFile(destination)));
    return Stream.concat(
            redirects.map(Redirect::name),
            subject.callsOf(Builtin.SYSTEM).flatMap(call -> call.arguments().stream()))
        .flatMap(name -> subject.texts.variants(name).stream())
        .map(TextTemplate::text)
        .toList();
  }

  private static boolean isRelative(TextTemplate name) {
    return !name.text().startsWith("/");
  }

  private static Problem problem(Span place, TextTemplate name, CheckedScript subject) {
    String message = "this file stays on the task's machine, where the cluster discards it";
    if (subject.plays(Phase.COMBINE)) {
      return Problem.warning(
          place,
          CODE,
          message,
          "a combiner's files are not committed: write it in the mapper or the reducer");
    }
    return Problem.warning(
        place,
        CODE,
        isRelative(name) ? message + ", since the script runs commands" : message,
        "write it under output/, as in > \"output/rejects/rows\", to have it in the job's output directory");
  }
}
