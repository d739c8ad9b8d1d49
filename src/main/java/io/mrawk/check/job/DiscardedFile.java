package io.mrawk.check.job;

import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Redirect;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file that a task writes where nothing collects it, and does not use again itself. */
public final class DiscardedFile extends ScriptRule {
  private static final String CODE = "AWK3016";

  /** Side outputs, standard output, and absolute names, which may be on a shared file system. */
  private static final Pattern KEPT = Pattern.compile("(?s)(\\./)?output/.*|-?|/(?!(var/)?tmp/).*");

  @Override
  protected void check() {
    if (!subject.plays(Phase.values())) {
      return;
    }
    List<String> uses = laterUses();
    Set<String> seen = new HashSet<>();
    for (Redirect destination : facts.destinations()) {
      if (destination.kind().isFile()) {
        texts.variants(destination.name()).stream()
            .filter(name -> isDiscarded(name) && seen.add(name.text()))
            .filter(name -> uses.stream().noneMatch(use -> use.contains(name.text())))
            .findFirst()
            .ifPresent(name -> reportFile(destination.name(), name));
      }
    }
  }

  /** A name that starts with something unknown may be anywhere, unless that is a field. */
  private boolean isDiscarded(TextTemplate name) {
    if (isRelative(name) && !facts.runsCommands() && !subject.plays(Phase.COMBINE)) {
      // The task commits it under _files/.
      return false;
    }
    return name.text().startsWith(TextTemplate.HOLE)
        ? origins(name.holes().get(0)).allMatch(Expression.Field.class::isInstance)
        : !KEPT.matcher(name.text()).matches();
  }

  /**
   * The files that the script reads and the commands that it runs, which may take a scratch file.
   */
  private List<String> laterUses() {
    Stream<Redirect> redirects =
        Stream.concat(
            subject.sources(),
            facts.destinations().stream().filter(destination -> !destination.kind().isFile()));
    return Stream.concat(
            redirects.map(Redirect::name),
            subject.callsOf(Builtin.SYSTEM).flatMap(call -> call.operands().stream()))
        .flatMap(name -> texts.variants(name).stream())
        .map(TextTemplate::text)
        .toList();
  }

  private static boolean isRelative(TextTemplate name) {
    return !name.text().startsWith("/");
  }

  private void reportFile(Expression place, TextTemplate name) {
    String message = "this file stays on the task's machine, where the cluster discards it";
    String help =
        "write it under output/, as in > \"output/rejects/rows\", to have it in the job's output directory";
    if (subject.plays(Phase.COMBINE)) {
      help = "a combiner's files are not committed: write it in the mapper or the reducer";
    } else if (isRelative(name)) {
      message += ", since the script runs commands";
    }
    warn(place, CODE, message, help);
  }
}
